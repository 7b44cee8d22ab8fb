export class Store {
  get(key: string) {}
  push(value: string) {}
  trim() {}
  log() {}
  emit() {}
  digest() {}
  json() {}
  getPropertyValue() {}
}

export function fetch() {}
export function parse() {}
