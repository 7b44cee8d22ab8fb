import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { version } from "../../package.json";
import type { Invocation } from "./program";

const PATIENCE_SECONDS = 30;
const STDERR_KEPT = 500;

interface Reply {
  id?: number;
  result?: { protocolVersion?: string; tools?: { name: string }[] };
  error?: { message: string };
}

/** Starts the server as a client would, and returns the protocol it agrees to and its tools. */
export async function handshake({ command, args, env }: Invocation) {
  const server = spawn(command, args, {
    env: { ...process.env, ...env },
    timeout: PATIENCE_SECONDS * 1000,
    killSignal: "SIGKILL",
  });
  let stderr = "";
  server.stderr.on("data", (chunk) => {
    stderr = `${stderr}${chunk}`.slice(0, STDERR_KEPT);
  });
  // A server that has died cannot be written to. How it ended says more.
  server.stdin.on("error", () => {});
  const ending = new Promise<string>((resolve) => {
    server.once("error", (error) => resolve(error.message));
    server.once("close", (status, signal) => {
      if (server.killed) resolve(`it gave no answer in ${PATIENCE_SECONDS} seconds`);
      else resolve(`it ended with ${signal ?? `status ${status}`}`);
    });
  });

  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const send = (message: object) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const ask = async (id: number, method: string, params: object) => {
    send({ id, method, params });
    for (;;) {
      const line = await lines.next();
      if (line.done) throw new Error([await ending, stderr.trim()].filter(Boolean).join(": "));
      const reply: Reply = JSON.parse(line.value);
      if (reply.error) throw new Error(`it refused ${method}: ${reply.error.message}`);
      if (reply.id === id) return reply.result;
    }
  };

  try {
    const agreed = await ask(1, "initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "ShadowGraph diagnostics", version },
    });
    send({ method: "notifications/initialized" });
    const tools = (await ask(2, "tools/list", {}))?.tools ?? [];
    if (tools.length === 0) throw new Error("it lists no tools");
    return { protocol: agreed?.protocolVersion, tools: tools.map(({ name }) => name) };
  } finally {
    server.kill();
  }
}
