import { bus } from "./bus.js";

export function pay() {
  bus.emit("order.paid");
}

export function ship() {
  bus.emit("order.shipped");
}

export function fail() {
  console.log("order.paid");
  bus.emit("error");
}
