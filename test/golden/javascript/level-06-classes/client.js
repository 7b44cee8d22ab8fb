import { Socket, Transport } from "./transport.js";

export class Client {
  #fallback = Socket.create();

  constructor() {
    this.socket = new Socket();
    this.pending = [];
  }

  send(message) {
    this.pending.push(message);
    this.socket.push();
    this.#fallback.send();
    this.pending.forEach(() => this.#flush());
  }

  #flush() {
    let transport;
    transport = new Socket();
    transport.send();
  }
}

export function connect(transport = new Transport()) {
  transport.send();
  return { client: new Client(), transport };
}

connect().client.send();
