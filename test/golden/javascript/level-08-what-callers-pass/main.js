import { Service, retry as again } from "./service.js";

class Disk { wipe() {} }
class Memory { wipe() {} }
class Cached extends Service {
  constructor(cache) { super(cache); }
}

function save() {}
function log() {}

new Cached(new Disk());
again({ action: save }, log);
