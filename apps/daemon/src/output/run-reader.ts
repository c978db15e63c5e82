import fs from "node:fs";
import { isClosed, isSettled, type LogsQuery, type RunEvent, WardenError } from "@warden/protocol";
import { outputSize, type RunFolder, readLines, readOutput, runFolder, tailOffset } from "@warden/run-folder";
import type { Fleet } from "../fleet/fleet.ts";
import { runLabel } from "../fleet/lookup.ts";
import type { RunRecord } from "../fleet/record.ts";
import { Bell } from "../listeners.ts";
import { parseStoredEvent } from "./event-file.ts";
import type { EventLog } from "./event-log.ts";
import { lateEventsOf } from "./late-events.ts";

interface ReaderParts {
  runsDir: string;
  fleet: Fleet;
  events: EventLog;
}

export interface Output {
  offset: number;
  chunks: AsyncGenerator<Buffer>;
}

const OUTPUT_POLL_MS = 50;
const EVENT_POLL_MS = 2000;

/** Reads a run's output and events. Following ends when the run settles, or when `signal` aborts. */
export class RunReader {
  constructor(private readonly parts: ReaderParts) {}

  async output(run: RunRecord, { follow, offset, tail }: LogsQuery, signal: AbortSignal): Promise<Output> {
    const folder = this.folderOf(run);
    const start = offset ?? (tail === undefined ? 0 : await tailOffset(folder, tail));
    let position = start;
    async function* readOn(): AsyncGenerator<Buffer> {
      for await (const chunk of readOutput(folder, position, outputSize(folder))) {
        position += chunk.length;
        yield chunk;
      }
    }
    return { offset: start, chunks: follow ? this.follow(run.id, readOn, OUTPUT_POLL_MS, signal) : readOn() };
  }

  events(run: RunRecord, after: number, follow: boolean, signal: AbortSignal): AsyncGenerator<RunEvent> {
    const { fleet, events } = this.parts;
    const folder = this.folderOf(run);
    let seq = 0;
    let position = 0;
    async function* readOn(): AsyncGenerator<RunEvent> {
      const record = (await fleet.find(run.id)) ?? run;
      events.catchUp(record);
      for (
        let lines = readLines(folder.events, position);
        lines.length > 0;
        lines = readLines(folder.events, position)
      ) {
        for (const { text, end } of lines) {
          position = end;
          if (++seq > after) yield parseEvent(text, seq, folder);
        }
      }
      yield* lateEventsOf(record, seq).filter((event) => event.seq > after);
    }
    return follow ? this.follow(run.id, readOn, EVENT_POLL_MS, signal) : readOn();
  }

  private async *follow<Item>(
    id: string,
    readOn: () => AsyncGenerator<Item>,
    pollMs: number,
    signal: AbortSignal,
  ): AsyncGenerator<Item> {
    const { fleet, events } = this.parts;
    const bell = new Bell();
    const subscriptions = [
      fleet.changed.add((record) => record.id === id && bell.ring()),
      events.appended.add((changed) => changed === id && bell.ring()),
    ];
    signal.addEventListener("abort", bell.ring);
    try {
      while (!signal.aborted) {
        // Asked before the read, so that the last read comes after the last write.
        const open = fleet.get(id);
        yield* readOn();
        if (!open || isSettled(open.state)) return;
        await bell.wait(pollMs);
      }
    } finally {
      for (const unsubscribe of subscriptions) unsubscribe();
    }
  }

  private folderOf(run: RunRecord): RunFolder {
    const folder = runFolder(this.parts.runsDir, run.id);
    if (!isClosed(run.state) || run.started_at === null || fs.existsSync(folder.dir)) return folder;
    throw new WardenError(
      "not_found",
      `the output and events of ${runLabel(run)} are missing: ${folder.dir} is gone`,
      "restore that folder from a backup; the run's record is whole",
    );
  }
}

function parseEvent(text: string, expectedSeq: number, folder: RunFolder): RunEvent {
  const stored = parseStoredEvent(text);
  if (stored?.seq !== expectedSeq) {
    throw new WardenError(
      "internal",
      `line ${expectedSeq} of ${folder.events} is damaged`,
      "delete that file and restart the daemon, which writes it again from the run's reports",
    );
  }
  const { seq, time, type, data } = stored;
  return { seq, time, type, data };
}
