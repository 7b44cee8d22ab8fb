// A model on loopback that follows a script, and keeps all that it is sent.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** A tool's input is an object, or bare text for Codex's `apply_patch`. */
export interface Call {
  tool: string;
  input: object | string;
}

type Event = { type: string } & Record<string, unknown>;

export interface Model {
  url: string;
  /** The request that each step answered, then those that came after the script's end. */
  requests: string[];
  close(): void;
}

/** A step with no call ends the turn, and so does the end of the script. */
export async function startModel(script: (Call | undefined)[]): Promise<Model> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const stream = STREAMS[new URL(request.url ?? "", "http://localhost").pathname];
    void text(request).then((body) => {
      if (!stream) return response.writeHead(404).end();
      // Clients ask on the side for titles and the like, and offer no tools then.
      const isTurn = JSON.parse(body).tools?.length > 0;
      const call = isTurn ? script[requests.push(body) - 1] : undefined;
      const events = stream(`step_${requests.length}`, call);
      response.writeHead(200, { "content-type": "text/event-stream" });
      return response.end(
        events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""),
      );
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, requests, close: () => server.close() };
}

const STREAMS: Record<string, (id: string, call?: Call) => Event[]> = {
  "/v1/messages": anthropicStream,
  "/v1/responses": openAiStream,
};

function anthropicStream(id: string, call?: Call): Event[] {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id, type: "message", role: "assistant", model: "scripted", content: [], usage };
  const block = call
    ? { type: "tool_use", id, name: call.tool, input: {} }
    : { type: "text", text: "" };
  const delta = call
    ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
    : { type: "text_delta", text: "Done." };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function openAiStream(id: string, call?: Call): Event[] {
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item: openAiItem(id, call) },
    { type: "response.completed", response: { id } },
  ];
}

function openAiItem(id: string, call?: Call): object {
  if (!call) {
    const content = [{ type: "output_text", text: "Done." }];
    return { type: "message", id, role: "assistant", content };
  }
  const { tool: name, input } = call;
  return typeof input === "string"
    ? { type: "custom_tool_call", call_id: id, name, input }
    : { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) };
}
