import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface SeenRequest {
  path: string;
  authorization: string | undefined;
  // biome-ignore lint/suspicious/noExplicitAny: tests look into whatever was sent.
  body: any;
  /** The text of all its messages. */
  text: string;
}

/** A chat reply's text, or a fault: an HTTP answer, a connection that is dropped, or one that never answers. */
export type Scripted =
  | string
  | { content: string; finishReason?: string; usage?: [input: number, output: number] | null }
  | { status: number; headers?: Record<string, string>; message?: string; body?: string }
  | { fault: "drop" | "hang" };

export interface EndpointScript {
  /** Answers each chat request that no queued answer takes. */
  chat?: (request: SeenRequest) => Scripted | Promise<Scripted>;
  embed?: (text: string) => number[];
  /** Requests without this key get 401. */
  key?: string;
}

/** The numbered steps of a labelling request. */
export function stepsIn({
  text,
}: SeenRequest): { step: number; role: string; text?: string; calls?: { name: string }[] }[] {
  return text
    .split("\n")
    .filter((line) => line.startsWith('{"step":'))
    .map((line) => JSON.parse(line));
}

/** A valid labelling reply: each assistant step is named after its first tool call, or else "answer_in_text". */
export function labelByTool(request: SeenRequest) {
  const segments = stepsIn(request)
    .filter(({ role }) => role === "assistant")
    .map(({ step, calls }) => ({ start: step, end: step, ability: calls?.[0]?.name ?? "answer_in_text" }));
  return JSON.stringify({ segments });
}

function letterCounts(text: string) {
  return [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => text.toLowerCase().split(letter).length - 1);
}

/** A local OpenAI-compatible endpoint. Unless told otherwise it reports 100 input and 10 output tokens a call. */
export class ScriptedEndpoint {
  readonly requests: SeenRequest[] = [];
  /** Answers for the next requests, whatever their path. */
  readonly queue: Scripted[] = [];
  script: EndpointScript;
  url = "";
  mostAtOnce = 0;
  private open = 0;
  private port = 0;
  private readonly server = createServer(
    (request, response) => void this.handle(request, response).catch(() => response.destroy()),
  );

  constructor(script: EndpointScript = {}) {
    this.script = script;
  }

  /** After `stop`, it comes back at the same address. */
  async start() {
    await once(this.server.listen(this.port, "127.0.0.1"), "listening");
    this.port = (this.server.address() as AddressInfo).port;
    this.url = `http://127.0.0.1:${this.port}/v1`;
    return this;
  }

  async stop() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  private async handle(request: IncomingMessage, response: ServerResponse) {
    this.mostAtOnce = Math.max(this.mostAtOnce, ++this.open);
    response.once("close", () => this.open--);
    const body: SeenRequest["body"] = request.method === "POST" ? await json(request) : {};
    const text = (body.messages ?? [])
      .flatMap(({ content }: { content: string | { text?: string }[] }) =>
        typeof content === "string" ? [content] : content.map((part) => part.text ?? ""),
      )
      .join("\n");
    const seen = { path: request.url!, authorization: request.headers.authorization, body, text };
    this.requests.push(seen);

    const scripted = this.queue.shift() ?? (await this.answer(seen));
    const answer = typeof scripted === "string" ? { content: scripted } : scripted;
    if ("fault" in answer) return answer.fault === "drop" ? void response.destroy() : undefined;
    if ("status" in answer) {
      response.writeHead(answer.status, { "content-type": "application/json", ...answer.headers });
      return void response.end(
        answer.body ?? JSON.stringify({ error: { message: answer.message ?? "Scripted fault" } }),
      );
    }
    const { content, finishReason = "stop", usage = [100, 10] } = answer;
    response.writeHead(200, { "content-type": "application/json" }).end(
      JSON.stringify({
        choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: finishReason }],
        ...(usage && { usage: { prompt_tokens: usage[0], completion_tokens: usage[1] } }),
      }),
    );
  }

  private answer(request: SeenRequest): Scripted | Promise<Scripted> {
    const { key, chat = labelByTool, embed = letterCounts } = this.script;
    const list = (data: object[]) => ({ status: 200, body: JSON.stringify({ data }) });
    if (key && request.authorization !== `Bearer ${key}`)
      return { status: 401, message: `Bad key: ${request.authorization}` };
    if (request.path === "/v1/chat/completions") return chat(request);
    if (request.path === "/v1/models") return list([{ id: "scripted", max_model_len: 8192 }]);
    if (request.path !== "/v1/embeddings") return { status: 404, message: "No such path" };
    return list(request.body.input.map((text: string, index: number) => ({ index, embedding: embed(text) })));
  }
}

export function startModelEndpoint(script?: EndpointScript) {
  return new ScriptedEndpoint(script).start();
}
