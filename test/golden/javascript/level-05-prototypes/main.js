const Queue = require("./queue");

const queue = new Queue();
queue.start().stop();
Queue.create().stop();
