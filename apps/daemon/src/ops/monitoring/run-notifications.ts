import { abridge } from "@warden/base";
import type { NewNotification } from "@warden/notify";
import { caveatOf } from "@warden/presentation";
import type { DeliveryStep, NotifyEvent } from "@warden/protocol";
import type { ChangeServices } from "../../changes/services.ts";
import type { FeedItem } from "../../runs/history.ts";
import { runLabel } from "../../runs/lookup.ts";
import type { RunRecord } from "../../runs/record.ts";
import { describeTakeOver } from "../../runs/usage-limit.ts";
import { dataOfFacts, describeFacts, factsOfChange, factsOfRun } from "./work-facts.ts";

/** Its words are made only if some target wants its event, since they may take a look at git. */
export interface RunNews {
  event: NotifyEvent;
  describe(record: RunRecord, services: ChangeServices): Promise<Words>;
}

interface Words extends Pick<NewNotification, "text" | "data"> {
  /** What it calls for is a look at the work, and not at the run. */
  isForReview?: boolean;
}

const ENDINGS = {
  succeeded: "succeeded",
  failed: "failed",
  cancelled: "was cancelled",
  interrupted: "was interrupted, and waits for `warden resume`",
} as const;
type Ended = keyof typeof ENDINGS;

const QUESTION_LENGTH = 500;

export const QUESTION: RunNews = { event: "run_needs_input", describe: describeQuestion };
export const END_OF_TURN: RunNews = { event: "run_idle", describe: describeEndOfTurn };

/** Null for an entry of the feed that is no news. */
export function newsOf({ type, data }: FeedItem): RunNews | null {
  if (type === "state") {
    const { state } = data;
    if (!isEnded(state)) return null;
    return { event: `run_${state}`, describe: (record, services) => describeEnding(record, services, state) };
  }
  if (type !== "delivery" || (data.step !== "landed" && data.step !== "blocked")) return null;
  return {
    event: `change_${data.step}`,
    describe: (record, services) => describeLanding(record, services, data),
  };
}

function isEnded(state: string): state is Ended {
  return state in ENDINGS;
}

/** `state` is that of the entry, which an interrupted run may have left since. */
async function describeEnding(record: RunRecord, services: ChangeServices, state: Ended): Promise<Words> {
  const { reason, detail, exit_code, git } = record;
  const data = { ...identityOf(record), state, branch: git?.branch ?? null, pr_url: git?.pr_url ?? null };
  const heading = `${runLabel(record)} ${ENDINGS[state]}`;
  if (record.state !== state) return { text: heading, data };

  const facts = await factsOfRun(services, record);
  const caveat = caveatOf(record);
  const said = [
    detail ?? caveat,
    // The detail of a failed check and a caveat say these already.
    ...describeFacts({
      ...facts,
      ...(reason === "check_failed" && { check: null }),
      ...(detail === null && caveat !== null && { denials: [] }),
    }),
    describeTakeOver(record),
  ];
  return {
    text: sentence(heading, said, git?.pr_url),
    data: { ...data, reason, detail, exit_code, ...(caveat && { caveat }), ...dataOfFacts(facts) },
    isForReview: state === "succeeded" && Boolean(facts.stat?.files),
  };
}

async function describeLanding(
  record: RunRecord,
  services: ChangeServices,
  entry: Extract<DeliveryStep, { step: "landed" | "blocked" }>,
): Promise<Words> {
  const { step: _step, queued_at: _queuedAt, ...given } = entry;
  const said =
    entry.step === "landed"
      ? `has landed on ${entry.target}${entry.warning ? `, but ${entry.warning}` : ""}`
      : `${entry.pr_url ? "is blocked" : `did not land on ${entry.target}`}: ${entry.detail}`;
  const whole = await factsOfChange(services, record);
  // The check that counts for a landing is its own, on the target.
  const facts = whole && { ...whole, check: null };
  return {
    text: [[`${runLabel(record)} ${said}`, ...(facts ? describeFacts(facts) : [])].join("; "), entry.pr_url]
      .filter(Boolean)
      .join(" "),
    data: { ...identityOf(record), ...(facts && dataOfFacts(facts)), ...given },
    isForReview: true,
  };
}

async function describeQuestion(record: RunRecord): Promise<Words> {
  const question = record.question && {
    id: record.question.id,
    text: abridge(record.question.text, QUESTION_LENGTH),
  };
  return {
    text: `${runLabel(record)} needs input${question ? `: ${question.text}` : ""}`,
    data: { ...identityOf(record), question },
  };
}

async function describeEndOfTurn(record: RunRecord, services: ChangeServices): Promise<Words> {
  // A check that ran before this turn says nothing of the work as it is now.
  const facts = { ...(await factsOfRun(services, record)), check: null };
  return {
    text: sentence(`${runLabel(record)} has ended its turn, and waits for you`, describeFacts(facts)),
    data: { ...identityOf(record), branch: record.git?.branch ?? null, ...dataOfFacts(facts) },
  };
}

function sentence(heading: string, parts: (string | null | undefined)[], link?: string | null): string {
  const said = parts.filter(Boolean).join("; ");
  return `${heading}${said && `: ${said}`}${link ? ` ${link}` : ""}`;
}

// Not the whole record: prompts and commands do not belong in a chat room.
function identityOf({ id, name, agent, project, tags }: RunRecord): Record<string, unknown> {
  return { id, name, agent, project, tags };
}
