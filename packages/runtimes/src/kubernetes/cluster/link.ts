import fs from "node:fs";
import path from "node:path";
import { PassThrough, Writable } from "node:stream";
import { abridge, parseJson, plainLine } from "@warden/base";
import * as z from "zod";
import type { Calls } from "../pod/calls.ts";
import { linkCommand } from "../pod/scripts.ts";
import type { Tree } from "../tree/tree.ts";
import type { Cluster } from "./cluster.ts";

const SILENCE_MS = 45_000;
const MAX_REPLY_BYTES = 256 * 1024 * 1024;

const Reply = z.object({ id: z.int(), result: z.unknown().optional(), error: z.string().optional() });
const Listing = z.array(
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("folder"), path: z.string() }),
    z.object({
      kind: z.literal("skipped"),
      path: z.string(),
      ignored: z.object({ top: z.string(), size: z.int().min(0).nullable() }).optional(),
    }),
    z.object({ kind: z.literal("link"), path: z.string(), target: z.string() }),
    z.object({
      kind: z.literal("file"),
      path: z.string(),
      mode: z.int().min(0).max(0o777),
      size: z.int().min(0),
      hash: z.string(),
    }),
  ]),
);

/** The pod was reached, and could not do what was asked. */
export class PodRefusal extends Error {}

/** The daemon's end of one exec into a container of a pod. What comes back from the keeper is the agent's to forge, and is checked. */
export class Link {
  private failure: Error | null = null;
  private readonly input = new PassThrough();
  private readonly waiting = new Map<
    number,
    { resolve(result: unknown): void; reject(error: Error): void }
  >();
  private readonly silence = setTimeout(() => this.close(new Error("its pod has gone silent")), SILENCE_MS);
  private readonly heartbeat = setInterval(() => this.nudge(), SILENCE_MS / 3);
  private lastId = 0;
  private partial: Buffer[] = [];
  private partialBytes = 0;
  private hangUp = (): void => {};

  private constructor(readonly pod: string) {}

  /** `tools` is the folder with the programs that a pod is handed. */
  static async open(
    { cluster, tools }: { cluster: Cluster; tools: string },
    pod: string,
    container: string,
  ): Promise<Link> {
    const program = fs.readFileSync(path.join(tools, "link.cjs"));
    const link = new Link(pod);
    const greeting = link.expect(0);
    greeting.catch(() => {});
    const output = new Writable({ write: (chunk, _, done) => done(link.receive(chunk)) });
    try {
      const streams = { input: link.input, output };
      const { ended, hangUp } = await cluster.exec(pod, container, linkCommand(program.length), streams);
      link.hangUp = hangUp;
      void ended.then((complaint) =>
        link.close(
          complaint === null ? new Error("the connection to its pod broke") : new PodRefusal(complaint),
        ),
      );
      link.input.write(program);
      await greeting;
      return link;
    } catch (error) {
      link.close();
      throw error;
    }
  }

  get isOpen(): boolean {
    return this.failure === null;
  }

  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<unknown> {
    if (this.failure) return Promise.reject(this.failure);
    const id = ++this.lastId;
    this.input.write(`${JSON.stringify({ id, name, args })}\n`);
    return this.expect(id);
  }

  nudge(): void {
    // Until the greeting, the input is the program's.
    if (!this.waiting.has(0)) this.call("nudge").catch(() => {});
  }

  treeAt(root: string, only?: string[]): Tree {
    return {
      list: async () => Listing.parse(await this.call("list", root, only ?? null)),
      read: async (pieces) => z.array(z.string()).parse(await this.call("read", root, pieces)),
      stage: async (parts) => void (await this.call("stage", root, parts)),
      adopt: async (entries) => void (await this.call("adopt", root, entries)),
    };
  }

  close(failure = new Error("the connection to its pod was closed")): void {
    this.failure ??= failure;
    clearTimeout(this.silence);
    clearInterval(this.heartbeat);
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
    this.hangUp();
  }

  private expect(id: number): Promise<unknown> {
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  private receive(chunk: Buffer): undefined {
    if (this.failure) return;
    this.silence.refresh();
    let rest = chunk;
    for (let end = rest.indexOf(10); end >= 0; end = rest.indexOf(10)) {
      this.settle(Buffer.concat([...this.partial, rest.subarray(0, end)]).toString());
      [this.partial, this.partialBytes, rest] = [[], 0, rest.subarray(end + 1)];
    }
    this.partial.push(rest);
    this.partialBytes += rest.length;
    if (this.partialBytes > MAX_REPLY_BYTES) this.close(new PodRefusal("its pod sent too long a reply"));
  }

  private settle(line: string): void {
    const reply = Reply.safeParse(parseJson(line)).data;
    const caller = reply && this.waiting.get(reply.id);
    if (!caller) return;
    this.waiting.delete(reply.id);
    if (reply.error === undefined) caller.resolve(reply.result);
    else caller.reject(new PodRefusal(abridge(plainLine(reply.error), 500)));
  }
}
