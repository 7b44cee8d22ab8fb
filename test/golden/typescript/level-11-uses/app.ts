import { Api, compare, LIMIT, Role, route, sealed, sql, User } from "./model";

type Column = keyof typeof User;

@sealed
export class Controller {
  @route("/")
  list(users: Array<User>, column: Column, limit = LIMIT): Api.Reply {
    sql`select ${column} from ${User.table}`;
    users.sort(compare);
    setTimeout(this.compare.bind(this));
    Api.compare();
    return { role: Role.Admin } satisfies User;
  }

  compare() {}
}
