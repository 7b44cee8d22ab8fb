export class Cats {
  purge() {}
  get count() { return 0; }
  *[Symbol.iterator]() {}
}

export class Dogs {
  purge() {}
}
