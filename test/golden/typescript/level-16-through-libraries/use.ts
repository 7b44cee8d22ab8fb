import { inject } from "@angular/core";
import { Repository } from "typeorm";
import { Cats, Dogs } from "./pets";

export class Shelter {
  private cats = inject(Cats);
  constructor(private dogs: Repository<Dogs>) {}

  async empty(app: any, cats: Cats) {
    this.cats.purge();
    this.cats.count;
    app.get(Dogs).purge();
    (await this.dogs.findOne()).purge();
    inject("pets").purge();
    for (const cat of cats) {}
  }

  handle(kind: string) {
    this[`on${kind}`]();
    this["empty"](null, this.cats);
  }

  onArrive() {}
  arrive() {}
}
