export class Job {
  run() {}
}

export class Queue {
  run() {}
}

declare function load<T>(name: string): Promise<T>;

export async function start(queue: Queue | undefined, job: Job | undefined) {
  const loaded = await load<Job>("first");
  loaded.run();
  return queue && job!.run();
}
