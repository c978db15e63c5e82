import { abridge } from "@warden/base";
import type { NewNotification } from "@warden/notify";
import { caveatOf, describeCheck } from "@warden/presentation";
import type { Check } from "@warden/protocol";
import type { Secret } from "@warden/secrets";
import { runLabel } from "../../runs/lookup.ts";
import type { FeedItem, RunRecord } from "../../runs/record.ts";
import { describeTakeOver } from "../../runs/usage-limit.ts";

const ENDINGS = {
  succeeded: "succeeded",
  failed: "failed",
  cancelled: "was cancelled",
  interrupted: "was interrupted, and waits for `warden resume`",
} as const;
type Ended = keyof typeof ENDINGS;

const QUESTION_LENGTH = 500;

/** Null for an entry of the feed that is no news. */
export function notificationFor({
  type,
  data,
}: FeedItem): ((record: RunRecord, secrets: Secret[]) => NewNotification) | null {
  if (type === "state") {
    const { state } = data;
    return isEnded(state) ? (record, secrets) => endingNotification(record, state, secrets) : null;
  }
  if (type !== "delivery" || (data.step !== "landed" && data.step !== "blocked")) return null;
  const { step, queued_at: _queuedAt, ...facts } = data;
  const said =
    data.step === "landed"
      ? `has landed on ${data.target}${data.warning ? `, but ${data.warning}` : ""}`
      : `${data.pr_url ? "is blocked" : `did not land on ${data.target}`}: ${data.detail}`;
  return (record, secrets) => ({
    event: `change_${step}`,
    text: `${runLabel(record)} ${said}${data.pr_url ? ` ${data.pr_url}` : ""}`,
    data: { ...identityOf(record), ...facts },
    secrets,
  });
}

function isEnded(state: string): state is Ended {
  return state in ENDINGS;
}

/** `state` is that of the entry, which an interrupted run may have left since. */
function endingNotification(record: RunRecord, state: Ended, secrets: Secret[]): NewNotification {
  const { reason, detail, exit_code, cost_usd, git, check } = record;
  const caveat = caveatOf(record);
  const checked = check && reason !== "check_failed" && `its check ${describeCheck(check)}`;
  const said = [detail ?? caveat, checked, describeTakeOver(record)].filter(Boolean).join("; ");
  const why = record.state === state && said ? `: ${said}` : "";
  const outcome = record.state === state && {
    reason,
    detail,
    exit_code,
    cost_usd,
    ...(caveat && { caveat }),
    ...(check && { check: withoutCommand(check) }),
  };
  return {
    event: `run_${state}`,
    text: `${runLabel(record)} ${ENDINGS[state]}${why}${git?.pr_url ? ` ${git.pr_url}` : ""}`,
    data: {
      ...identityOf(record),
      state,
      ...outcome,
      branch: git?.branch ?? null,
      pr_url: git?.pr_url ?? null,
    },
    secrets,
  };
}

export function questionNotification(record: RunRecord, secrets: Secret[]): NewNotification {
  const question = record.question && {
    id: record.question.id,
    text: abridge(record.question.text, QUESTION_LENGTH),
  };
  return {
    event: "run_needs_input",
    text: `${runLabel(record)} needs input${question ? `: ${question.text}` : ""}`,
    data: { ...identityOf(record), question },
    secrets,
  };
}

// Not the whole record: prompts and commands do not belong in a chat room.
function identityOf({ id, name, agent, project, tags }: RunRecord): Record<string, unknown> {
  return { id, name, agent, project, tags };
}

function withoutCommand({ command: _command, ...result }: Check): Omit<Check, "command"> {
  return result;
}
