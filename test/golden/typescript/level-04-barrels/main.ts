import open, { close, net, type Options, Parser, read, readToken } from "./lib";

export function main(options: Options) {
  open(options);
  read();
  net.read();
  readToken();
  new Parser().read();
  close();
}
