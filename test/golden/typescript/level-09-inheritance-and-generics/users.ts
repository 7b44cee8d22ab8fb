import * as base from "./base";
import { build, type Entity, Model, Repository } from "./base";

export class User extends Model {
  key() {
    return "user";
  }
}

export class Admin extends User {
  override save() {
    super.save();
    super.key();
  }
}

export class Users extends base.Repository<User> {
  touch() {
    this.first().key();
    this.item.save();
  }
}

type Admins = Readonly<Repository<Admin>>;

export function main(entity: Entity & { id: number }, admins: Admins) {
  entity.key();
  Admin.table();
  admins.first().save();
  new Repository(new User()).first().key();
  build(Admin).save();
}
