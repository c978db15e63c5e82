import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { abridge, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { PRIVATE_FOLDER, readIfPresent } from "@warden/files";
import { allows, hasEndedTurn } from "@warden/presentation";
import { LIMITS, type ReplyOf } from "@warden/protocol";
import {
  type AttemptFolder,
  attemptFolder,
  type MessageStage,
  readStatus,
  sendToRunner,
} from "@warden/run-folder";
import { redact } from "@warden/secrets";
import { requireAllowed, requireNoSwitch } from "../../runs/allowed.ts";
import type { Fleet } from "../../runs/fleet.ts";
import { runLabel } from "../../runs/lookup.ts";
import { attemptOf } from "../../runs/places.ts";
import type { RunRecord } from "../../runs/record.ts";
import { type SecretSources, savedSecrets } from "../../secrets/known-secrets.ts";
import type { SavedEnvironments } from "../../secrets/saved-environments.ts";

export interface Message {
  text: string;
  actor: string;
  interrupt: boolean;
  idempotencyKey: string | undefined;
}

type Outcome = Omit<ReplyOf<"send">, "message_id">;

const POLL_MS = 25;
const PATIENCE_MS = 15_000;
/** A harness queues every message first, and takes it up at once if nothing is in the way. */
const QUEUE_PATIENCE_MS = 1000;
const STOP_PATIENCE_MS = 5000;

const OUTCOMES = {
  early: { receipt: "queued", detail: "the agent gets it once it has started" },
  unread: { receipt: "unconfirmed", detail: "it waits in the run's inbox" },
  held: { receipt: "queued", detail: "it is held until the open question is answered" },
  unconfirmed: { receipt: "unconfirmed", detail: "the harness has not said that it took it" },
  typed: {
    receipt: "unconfirmed",
    detail: "it is typed into the terminal; a plain command gives no receipt",
  },
  queued: { receipt: "queued", detail: "the model gets it when the current reply or tool call is over" },
  next: { receipt: "queued", detail: "the harness has it, and has not yet said that the model does" },
  delivered: { receipt: "delivered", detail: "it is in the conversation" },
} as const satisfies Record<string, Outcome>;

/** Puts a message in the attempt's inbox, once, and says how far it got. Nothing ever sends it again. */
export async function sendMessage(
  dataDir: DataDir,
  fleet: Fleet,
  environments: SavedEnvironments,
  run: RunRecord,
  message: Message,
): Promise<ReplyOf<"send">> {
  const { text, actor, idempotencyKey } = message;
  const interrupt = message.interrupt || undefined;
  const id = idempotencyKey === undefined ? randomUUID() : uuidOf(idempotencyKey);
  const findEarlier = (): AttemptFolder | undefined =>
    idempotencyKey === undefined ? undefined : attemptThatHas(dataDir, run, id);
  let folder = findEarlier();
  if (!folder) {
    if (interrupt) requireAllowed("interrupt", run);
    // It is for the attempt that follows a switch.
    const deadline = Date.now() + PATIENCE_MS;
    while (fleet.get(run.id)?.internal.switchOrder && Date.now() < deadline) await sleep(POLL_MS);
    requireSteerable(fleet.get(run.id) ?? run);
    // The message is written to the feed before it is sent, so that no agent is steered with no trace of who did it.
    const action = {
      type: "send",
      actor,
      data: { message_id: id, text: forTheFeed({ dataDir, environments }, run, text), interrupt },
    } as const;
    const current = await fleet.update(run.id, requireSteerable, action);
    if (!current) throw endedFirst(run);
    folder = findEarlier();
    if (!folder) {
      folder = attemptOf(dataDir, current).folder;
      fs.mkdirSync(folder.dir, { recursive: true, mode: PRIVATE_FOLDER });
      sendToRunner(folder, { kind: "message", id, text, actor, interrupt });
    }
  }
  return { ...(await awaitOutcome(fleet, run, folder, id, message.interrupt)), message_id: id };
}

/** The feed gets the text redacted and cut, as the run's own `message` event does. */
export function forTheFeed(sources: SecretSources, run: RunRecord, text: string): string {
  return abridge(redact(text, savedSecrets(sources, run)), LIMITS.eventTextCharacters);
}

function requireSteerable(run: RunRecord): RunRecord {
  requireAllowed("send", run);
  if (run.internal.stop) throw endedFirst(run);
  requireNoSwitch(run);
  return run;
}

async function awaitOutcome(
  fleet: Fleet,
  run: RunRecord,
  first: AttemptFolder,
  id: string,
  interrupts: boolean,
): Promise<Outcome> {
  let folder = first;
  for (let deadline = Date.now() + PATIENCE_MS; ; await sleep(POLL_MS)) {
    const current = fleet.get(run.id);
    // A switch passes the message on to the next attempt.
    const next = attemptFolder(folder.run, folder.number + 1);
    if (current && current.attempt > folder.number && hasMessage(next, id)) folder = next;
    const isOver = !current || current.attempt !== folder.number || !allows("send", current);
    const status = readStatus(folder);
    const stage: MessageStage | "unread" = status?.messages[id] ?? "unread";
    // A `wait --idle` that comes next must not take the end of the turn before for that of this one.
    const isStale = !isOver && hasEndedTurn(current) && current.activity_since !== status?.activitySince;
    if (stage === "delivered" && !isStale) return OUTCOMES.delivered;
    if (stage === "blocked") throw takenByHarness(run);
    if (stage === "dropped" || (isOver && (stage === "unread" || stage === "held"))) throw endedFirst(run);
    if (isOver) return OUTCOMES.unconfirmed;
    if (stage === "unconfirmed" && run.command !== null) return OUTCOMES.typed;
    // An interruption closes the question, and ends what the message is queued behind. So does a switch.
    const isSoonOver = interrupts || Boolean(current.internal.switchOrder);
    if (stage === "held" && !isSoonOver) return OUTCOMES.held;
    if (stage === "held" || stage === "queued")
      deadline = Math.min(deadline, Date.now() + (isSoonOver ? STOP_PATIENCE_MS : QUEUE_PATIENCE_MS));
    if (stage === "unread" && current.state === "queued") return OUTCOMES.early;
    if (Date.now() >= deadline) return stage === "queued" && interrupts ? OUTCOMES.next : OUTCOMES[stage];
  }
}

function attemptThatHas(dataDir: DataDir, run: RunRecord, id: string): AttemptFolder | undefined {
  const { folder } = attemptOf(dataDir, run);
  return Array.from({ length: run.attempt }, (_, index) => attemptFolder(folder.run, index + 1)).findLast(
    (each) => hasMessage(each, id),
  );
}

function hasMessage({ inbox }: AttemptFolder, id: string): boolean {
  return readIfPresent(inbox)?.includes(`"id":"${id}"`) ?? false;
}

/** Harnesses want a message's id in the form of a UUID. */
function uuidOf(key: string): string {
  const hex = createHash("sha256").update(key).digest("hex");
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

function takenByHarness(run: RunRecord): WardenError {
  const what = `the message was not delivered: a hook, command or extension of ${runLabel(run)} took it`;
  return new WardenError("conflict", what, `see what it said with \`warden logs ${run.id}\``);
}

function endedFirst(run: RunRecord): WardenError {
  const what = `the message was not delivered: the agent of ${runLabel(run)} was ending, or its provider refused the turn`;
  return new WardenError("conflict", what, `see how it stands with \`warden show ${run.id}\``);
}
