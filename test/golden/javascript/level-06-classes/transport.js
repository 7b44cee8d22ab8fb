export class Transport {
  static create() {
    return new Transport();
  }
  send() {}
  push() {}
}

export class Socket extends Transport {
  send() {
    super.send();
  }
}
