import { EventEmitter, once } from "node:events";
import { expect } from "vitest";
import { ask, importThrough, jobAtRest, Refusal, runRecords } from "./api-client";
import { labelByTool, ScriptedEndpoint } from "./model-endpoint";
import type { TestServer } from "./server";

export const TASKS = 24;
const CALLS_AT_ONCE = 3;
const EPISODES_PER_IMPORT = 200;
const RECORDS_PER_BATCH = 20;

/** Episode n calls the tool named after it, so a label shows whose it is. */
export function episodeLog(environment: string, count: number, padding = () => "") {
  const episodes = Array.from({ length: count }, (_, n) => [
    { role: "user", content: `Task ${n}.${padding()}` },
    {
      role: "assistant",
      tool_calls: [{ id: "1", type: "function", function: { name: `tool_${n}`, arguments: "{}" } }],
    },
  ]);
  return episodes.map((messages) => `${JSON.stringify({ environment, reward: 1, messages })}\n`).join("");
}

/** Sends numbered pieces of work until one fails. What the server has acknowledged, it must keep. */
class Sender {
  acknowledged = 0;
  stopped = false;
  failure: unknown;
  ended: Promise<void> = Promise.resolve();

  constructor(
    private readonly send: (number: number) => Promise<unknown>,
    /** Throws if a piece is there only in part. */
    private readonly countStored: () => Promise<number>,
  ) {}

  /** Resolves once a first piece is acknowledged. */
  async start() {
    await this.send(this.acknowledged++);
    this.ended = (async () => {
      for (; !this.stopped; this.acknowledged++) await this.send(this.acknowledged);
    })().catch((error) => {
      this.failure = error;
    });
  }

  /** The piece in doubt is whole or absent, and sending it again leaves exactly one. */
  async verify() {
    if (this.failure instanceof Refusal) expect(this.failure.status, this.failure.message).toBe(503);
    expect([0, 1]).toContain((await this.countStored()) - this.acknowledged);
    await this.send(this.acknowledged++);
    await this.audit();
  }

  async audit() {
    expect(await this.countStored()).toBe(this.acknowledged);
  }
}

/** Imports, model labelling and a training run's reports, all at once, for a fault to strike. */
export class Workload {
  private readonly events = new EventEmitter();
  private readonly begun = once(this.events, "begin");
  private readonly struck = once(this.events, "strike");
  private readonly model = new ScriptedEndpoint();
  private senders: Sender[] = [];
  private pool = "";
  private run = { id: "", job: { id: "" } };

  constructor(private readonly server: TestServer) {}

  /** Resolves at the model's call of this number. The last calls get no answer before `stop`, so the job cannot end. */
  async start(call: number) {
    const { server, model } = this;
    model.script.chat = async (request) => {
      const number = model.requests.indexOf(request) + 1;
      await (number > TASKS - CALLS_AT_ONCE ? this.struck : this.begun);
      if (number === call) this.events.emit("call");
      return labelByTool(request);
    };
    await model.start();
    const { id } = await ask(server, "/pools", { json: { name: "Under fire" } });
    this.pool = `/pools/${id}`;
    await importThrough(server, id, { "tasks.jsonl": episodeLog("labelled", TASKS) });
    const settings = {
      labeller: "model",
      url: model.url,
      model: "m",
      concurrency: CALLS_AT_ONCE,
      perEnvironment: TASKS,
    };
    this.run = await ask(server, `${this.pool}/label-runs`, { json: { settings } });
    this.senders = [this.importer(id), this.reporter(id)];
    await Promise.all(this.senders.map((sender) => sender.start()));
    const reached = once(this.events, "call");
    this.events.emit("begin");
    await reached;
  }

  async stop() {
    this.events.emit("strike");
    for (const sender of this.senders) sender.stopped = true;
    await Promise.all(this.senders.map(({ ended }) => ended));
  }

  async verify() {
    for (const sender of this.senders) await sender.verify();
    expect(await jobAtRest(this.server, this.run.job.id)).toMatchObject({ status: "done", message: null });
    await this.model.stop();
    // Only a call that was in flight may be sent again.
    expect(this.model.requests.length).toBeLessThanOrEqual(TASKS + CALLS_AT_ONCE);
    await this.audit();
  }

  /** Holds from `verify` on, whatever happens later. */
  async audit() {
    for (const sender of this.senders) await sender.audit();
    expect(await ask(this.server, `/label-runs/${this.run.id}`)).toMatchObject({
      done: TASKS,
      usage: { calls: TASKS },
    });
    const { abilities } = await ask(this.server, `${this.pool}/vocabulary/abilities?limit=100`);
    expect(abilities.map(({ name, episodes }) => `${name} ${episodes}`).sort()).toEqual(
      Array.from({ length: TASKS }, (_, n) => `tool_${n} 1`).sort(),
    );
  }

  private importer(poolId: string) {
    return new Sender(
      (n) => importThrough(this.server, poolId, { [`${n}.jsonl`]: episodeLog(`import-${n}`, EPISODES_PER_IMPORT) }),
      async () => {
        const { environments, trajectories } = await ask(this.server, this.pool);
        expect(trajectories).toBe(TASKS + (environments - 1) * EPISODES_PER_IMPORT);
        return environments - 1;
      },
    );
  }

  private reporter(run: string) {
    const record = runRecords(run);
    const batch = (n: number) =>
      Array.from({ length: RECORDS_PER_BATCH }, (_, at) => record(n * RECORDS_PER_BATCH + at));
    return new Sender(
      (n) => ask(this.server, "/runs/events", { json: { events: batch(n) } }),
      async () => {
        const { run: about, counts, records } = await ask(this.server, `/runs/${run}`);
        expect([counts.sampled, records.missing]).toEqual([about.records - 1, 0]);
        return about.records / RECORDS_PER_BATCH;
      },
    );
  }
}
