function Timer() {}

Timer.prototype = {
  start: function () {
    this.stop();
  },
  stop() {},
};

function Queue() {
  this.timer = new Timer();
}

Queue.create = function () {
  return new Queue();
};

Queue.prototype.start = function () {
  var self = this;
  this.timer.start();
  setTimeout(function () {
    self.stop();
  });
  return this;
};

Queue.prototype.stop = function () {};

module.exports = Queue;
