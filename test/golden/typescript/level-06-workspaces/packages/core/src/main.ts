import { start as startLog } from "#log";

export function start() {
  startLog();
}
