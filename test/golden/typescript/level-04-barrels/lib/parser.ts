export function read() {}

export default class Parser {
  read() {}
}
