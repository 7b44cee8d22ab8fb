class Client {
  send() {}
}

export default new Client();
