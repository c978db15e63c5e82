import fs from "node:fs";
import { parseJson } from "@warden/base";
import { appendLines, readLines, replaceFile } from "@warden/files";
import {
  type AttemptFolder,
  describeLostMessage,
  type InboxText,
  isInboxMessage,
  type MessageStage,
  ReportedEvent,
  readStatus,
} from "@warden/run-folder";
import { Redactor, type Secret } from "@warden/secrets";
import type { Logger } from "pino";
import type { RunRecord } from "../../runs/record.ts";
import { type SecretSources, savedSecrets } from "../../secrets/known-secrets.ts";

/**
 * Gives a last receipt and a warning to each message that a killed runner left on its way. The runner must be proven
 * gone, since this writes its files in its place. A second call finds nothing to do.
 */
export function reportLostMessages(
  sources: SecretSources,
  log: Logger,
  run: RunRecord,
  folder: AttemptFolder,
): void {
  // A plain command has no model, and never confirms what is typed to it.
  if (run.command !== null) return;
  const { id } = run;
  try {
    report(folder, () => savedSecrets(sources, run));
  } catch (error) {
    // A full disk must not hold the run open.
    log.warn({ run: id, err: error }, "could not report the run's lost messages");
  }
}

export function messagesIn({ inbox }: AttemptFolder): InboxText[] {
  return [...entriesOf(inbox)].filter(isInboxMessage).filter((entry) => entry.kind === "message");
}

function report(folder: AttemptFolder, secrets: () => Secret[]): void {
  const sent = messagesIn(folder);
  if (sent.length === 0) return;
  const status = readStatus(folder);
  const settled = settledIn(folder.report);
  const lost = sent
    .filter(({ id }) => !settled.has(id))
    .map(({ id, text }) => ({ id, text, stage: lastStage(status?.messages[id]) }));
  if (lost.length === 0) return;

  if (status) {
    const redactor = new Redactor(secrets());
    const described = lost.map(({ text, stage }) => describeLostMessage(redactor.text(text), stage));
    const warnings = [...new Set([...status.warnings, ...described])];
    const messages = { ...status.messages, ...Object.fromEntries(lost.map(({ id, stage }) => [id, stage])) };
    replaceFile(folder.status, JSON.stringify({ ...status, warnings, messages }));
  }
  endLastLine(folder.report);
  const time = new Date().toISOString();
  appendLines(
    folder.report,
    lost.map(
      ({ id, stage }): ReportedEvent => ({ time, type: "receipt", data: { message_id: id, receipt: stage } }),
    ),
  );
}

/** A message that the harness was handed and never acknowledged stays `unconfirmed`. Any other is `dropped`. */
function lastStage(stage: MessageStage | undefined): "unconfirmed" | "dropped" {
  return stage === "unconfirmed" ? stage : "dropped";
}

export function settledIn(file: string): Set<string> {
  const settled = new Set<string>();
  for (const entry of entriesOf(file)) {
    const event = ReportedEvent.safeParse(entry).data;
    if (event?.type === "receipt" && event.data.receipt !== "queued") settled.add(event.data.message_id);
  }
  return settled;
}

function* entriesOf(file: string): Generator<unknown> {
  for (let lines = readLines(file, 0); lines.length > 0; lines = readLines(file, lines.at(-1)?.end ?? 0)) {
    for (const { text } of lines) yield parseJson(text);
  }
}

/** Ends the line that a killed runner left unfinished, or the first receipt would be joined to it and lost. */
function endLastLine(file: string): void {
  const size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (size === 0) return;
  const fd = fs.openSync(file, "a+");
  try {
    const last = Buffer.alloc(1);
    fs.readSync(fd, last, 0, 1, size - 1);
    if (last.toString() !== "\n") fs.writeSync(fd, "\n");
  } finally {
    fs.closeSync(fd);
  }
}
