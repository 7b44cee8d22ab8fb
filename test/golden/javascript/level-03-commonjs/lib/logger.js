class Logger {
  read() {}
}

module.exports = Logger;
