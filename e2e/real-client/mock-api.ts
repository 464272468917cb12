import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type Tokens, writtenTokens } from "@/lib/model/usage";
import { type ContentBlock, type MessagesRequest, newId, tokensOf } from "./messages";
import { createPromptCache } from "./prompt-cache";
import type { Script } from "./script";

/** Where `work.sh` asks whether it may end. */
const GATES = "/gates/";

const API_ERROR = { type: "error", error: { type: "invalid_request_error", message: "The mock refuses this request" } };

function messageOf(model: string, content: ContentBlock[], tokens: Tokens) {
  return {
    id: newId("msg"),
    type: "message",
    role: "assistant",
    model,
    content,
    stop_reason: content.some((block) => block.type === "tool_use") ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: {
      input_tokens: tokens.input,
      output_tokens: tokens.output,
      cache_read_input_tokens: tokens.cacheRead,
      cache_creation_input_tokens: writtenTokens(tokens),
      cache_creation: {
        ephemeral_5m_input_tokens: tokens.cacheWrite5m,
        ephemeral_1h_input_tokens: tokens.cacheWrite1h,
      },
      service_tier: "standard",
    },
  };
}

function sendStream(response: ServerResponse, message: ReturnType<typeof messageOf>) {
  const { content, usage, stop_reason } = message;
  const send = (type: string, data = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream", "request-id": newId("req") });
  send("message_start", {
    message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
  });
  for (const [index, block] of content.entries()) {
    const [content_block, delta] =
      block.type === "text"
        ? [
            { type: "text", text: "" },
            { type: "text_delta", text: block.text },
          ]
        : [
            { ...block, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
          ];
    send("content_block_start", { index, content_block });
    send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  }
  send("message_delta", { delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: usage.output_tokens } });
  send("message_stop");
  response.end();
}

function sendJson(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { "content-type": "application/json", "request-id": newId("req") });
  response.end(JSON.stringify(body));
}

const LIMIT_ERROR = { type: "error", error: { type: "rate_limit_error", message: "The plan's limit is reached" } };

function setLimitHeaders(response: ServerResponse, percent: number, startedAtSeconds: number) {
  const headers = {
    status: percent < 100 ? "allowed" : "rejected",
    "representative-claim": "five_hour",
    reset: startedAtSeconds + 5400,
    "5h-utilization": percent / 100,
    "5h-reset": startedAtSeconds + 5400,
    "7d-utilization": 0.41,
    "7d-reset": startedAtSeconds + 300_000,
    ...(percent >= 100 && { "overage-status": "rejected" }),
  };
  for (const [name, value] of Object.entries(headers)) response.setHeader(`anthropic-ratelimit-unified-${name}`, value);
}

/** A Messages API on loopback that answers from `script`. */
export async function startMockApi(script: Script, planPercent?: number) {
  const startedAtSeconds = Math.floor(Date.now() / 1000);
  const chargePrompt = createPromptCache();

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const path = request.url?.split("?")[0];
    const hungUp = new AbortController();
    response.once("close", () => hungUp.abort());
    if (path?.startsWith(GATES)) {
      await script.runCommand(path.slice(GATES.length), hungUp.signal);
      return response.end();
    }
    if (request.method !== "POST" || !path?.startsWith("/v1/messages")) return sendJson(response, 404, {});
    const body = (await json(request)) as MessagesRequest;
    if (path.endsWith("/count_tokens")) return sendJson(response, 200, { input_tokens: tokensOf(body) });
    const answer = await script.answer(body, request.headers, hungUp.signal);
    if (answer === "none") return;
    if (planPercent) setLimitHeaders(response, answer === "error" ? 100 : planPercent, startedAtSeconds);
    if (answer === "error")
      return planPercent ? sendJson(response, 429, LIMIT_ERROR) : sendJson(response, 400, API_ERROR);
    const { content, extraTokens = 0, served } = answer;
    const tokens = { ...chargePrompt(body), output: Math.min(body.max_tokens, tokensOf(content)) };
    tokens.input += extraTokens;
    const message = messageOf(body.model, content, tokens);
    served(message.id, tokens);
    return body.stream ? sendStream(response, message) : sendJson(response, 200, message);
  }

  const server = createServer((request, response) => {
    handle(request, response).catch((error) => {
      script.problems.push(`the mock API failed: ${error}`);
      response.destroy();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
