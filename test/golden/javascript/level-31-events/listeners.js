import { bus, SHIPPED } from "./bus.js";

function sendReceipt() {}
function track() {}
function report() {}

bus.on("order.paid", sendReceipt);
bus.once(SHIPPED, track);
process.stdin.on("error", report);
