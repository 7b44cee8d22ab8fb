export class Service {
  constructor(store) { this.store = store; }
  clear() { this.store.wipe(); }
}

export function retry({ action }, done) {
  action();
  done();
}
