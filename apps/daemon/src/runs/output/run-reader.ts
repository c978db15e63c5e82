import fs from "node:fs";
import { Wakeup } from "@warden/async";
import { parseJson, WardenError } from "@warden/base";
import { streamLines } from "@warden/files";
import { isClosed, isSettled, type LogsQuery, type RunEvent } from "@warden/protocol";
import { RunFiles, type RunFolder, runFolder, type Tiers } from "@warden/run-folder";
import type { Fleet } from "../fleet.ts";
import { lateEventsOf } from "../late-events.ts";
import { runLabel } from "../lookup.ts";
import type { RunRecord } from "../record.ts";
import { chunkBuffer, DamagedEvents, eventJsonOf } from "./event-file.ts";
import type { EventLog } from "./event-log.ts";
import { EventPages } from "./event-pages.ts";

export interface Output {
  offset: number;
  /** The chunks share one buffer, so each is overwritten by the next. */
  chunks: AsyncGenerator<Buffer>;
}

const OUTPUT_CHUNK_BYTES = 512 << 10;
const OUTPUT_POLL_MS = 50;
const EVENT_POLL_MS = 2000;

/** Reads a run's output and events. Following ends when the run settles, or when `signal` aborts. */
export class RunReader {
  readonly pages = new EventPages((run, after) =>
    this.eventsAsJson(run, after, false, new AbortController().signal),
  );

  constructor(
    private readonly tiers: Tiers,
    private readonly fleet: Fleet,
    private readonly eventLog: EventLog,
  ) {}

  async output(
    run: RunRecord,
    { follow, offset, tail, raw }: LogsQuery,
    signal: AbortSignal,
  ): Promise<Output> {
    const { tiers, fleet } = this;
    const files = await this.filesOf(run);
    const file = raw && run.interactive ? files.folder.terminal : files.folder.output;
    const start = offset ?? (tail === undefined ? 0 : await files.tailOffset(tail, file));
    let position = start;
    const buffer = Buffer.allocUnsafeSlow(OUTPUT_CHUNK_BYTES);
    async function* readOn(): AsyncGenerator<Buffer> {
      // The record is read again, since a run can close and be archived while a slow reader is at it.
      const record = (await fleet.find(run.id)) ?? run;
      for await (const chunk of new RunFiles(tiers, record).read(file, position, buffer)) {
        position += chunk.length;
        yield chunk;
      }
    }
    return { offset: start, chunks: follow ? this.follow(run.id, readOn, OUTPUT_POLL_MS, signal) : readOn() };
  }

  async events(
    run: RunRecord,
    after: number,
    follow: boolean,
    signal: AbortSignal,
  ): Promise<AsyncGenerator<RunEvent>> {
    return parseEvents(
      await this.eventsAsJson(run, after, follow, signal),
      runFolder(this.tiers.runs, run.id),
    );
  }

  /** Gives them in batches, since a pause for each one would cost more than reading it. */
  private async eventsAsJson(
    run: RunRecord,
    after: number,
    follow: boolean,
    signal: AbortSignal,
  ): Promise<AsyncGenerator<string[]>> {
    const { tiers, fleet, eventLog } = this;
    const { folder } = await this.filesOf(run);
    // The file is checked before the reply begins, since a stream that fails midway cannot say why.
    await eventLog.ensureWhole(run);
    let seq = 0;
    let position = 0;
    async function* readOn(): AsyncGenerator<string[]> {
      const record = (await fleet.find(run.id)) ?? run;
      if (!isClosed(record.state)) eventLog.catchUp(record);
      else if (!isClosed(run.state)) await eventLog.ensureWhole(record);
      for await (const lines of streamLines(
        new RunFiles(tiers, record).read(folder.events, position, chunkBuffer()),
        position,
      )) {
        const batch: string[] = [];
        for (const { text, end } of lines) {
          position = end;
          if (++seq <= after) continue;
          const json = eventJsonOf(text, seq);
          if (json === null) throw new DamagedEvents(folder);
          batch.push(json);
        }
        yield batch;
      }
      yield lateEventsOf(record, seq).flatMap((event) => (event.seq > after ? JSON.stringify(event) : []));
    }
    return follow ? this.follow(run.id, readOn, EVENT_POLL_MS, signal) : readOn();
  }

  /** The run's files, in whichever tier. Throws if none has them. */
  async filesOf(run: RunRecord): Promise<RunFiles> {
    const { tiers, eventLog } = this;
    const files = new RunFiles(tiers, run);
    const { folder } = files;
    if (!isClosed(run.state) || fs.existsSync(folder.dir) || (await files.has(folder.events))) return files;
    if (run.started_at !== null) {
      throw new WardenError(
        "not_found",
        `the output and events of ${runLabel(run)} are missing: ${folder.dir} is gone, and is not in ${tiers.archive}`,
        `restore that folder, or the bundle of ${run.ended_at?.slice(0, 10)}, from a backup; the run's record is whole`,
      );
    }
    // It never ran, so its record tells all that happened to it.
    eventLog.catchUp(run);
    return files;
  }

  private async *follow<Item>(
    id: string,
    readOn: () => AsyncGenerator<Item>,
    pollMs: number,
    signal: AbortSignal,
  ): AsyncGenerator<Item> {
    const { fleet, eventLog } = this;
    const wakeup = new Wakeup();
    const subscriptions = [
      fleet.changed.add((record) => record.id === id && wakeup.signal()),
      eventLog.appended.add((changed) => changed === id && wakeup.signal()),
    ];
    signal.addEventListener("abort", wakeup.signal);
    try {
      while (!signal.aborted) {
        // The state is taken before the read, so that the last read comes after the last write.
        const open = fleet.get(id);
        yield* readOn();
        if (!open || isSettled(open.state)) return;
        await wakeup.wait(pollMs);
      }
    } finally {
      for (const unsubscribe of subscriptions) unsubscribe();
    }
  }
}

async function* parseEvents(batches: AsyncIterable<string[]>, folder: RunFolder): AsyncGenerator<RunEvent> {
  for await (const batch of batches) {
    for (const json of batch) {
      const event = parseJson(json);
      if (!event) throw new DamagedEvents(folder);
      yield event as RunEvent;
    }
  }
}
