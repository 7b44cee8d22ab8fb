export class Reader {
  read() {}
  close() {}
}

export class Writer {
  write() {}
  close() {}
}
