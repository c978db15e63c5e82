import { abridge, formatDuration, plainText } from "@warden/base";
import type { HarnessEvent } from "@warden/harnesses";
import { LIMITS } from "@warden/protocol";
import type { Journal } from "../record/journal.ts";
import { warn } from "./warn.ts";

type Narrated = "session" | "text" | "tool_call" | "tool_result" | "retry" | "error" | "warning" | "summary";

/** Writes down the events that call for no action. */
export function narrate(journal: Journal, event: Extract<HarnessEvent, { kind: Narrated }>): void {
  const origin = "delegated" in event && event.delegated ? ({ subagent: true } as const) : {};
  switch (event.kind) {
    case "session": {
      const { id, model } = journal.safe(event);
      if (id !== journal.status.sessionId) journal.event("session", { session_id: id, model });
      journal.update({ sessionId: id, model });
      break;
    }
    case "text":
      journal.event("text", { text: event.text, ...origin });
      journal.say("text", event.text, event.delegated);
      break;
    case "tool_call": {
      const { id, tool, input, text } = event.call;
      journal.event("tool_call", { id, tool, input, ...origin });
      journal.say("call", `${tool}: ${text}`, event.delegated);
      break;
    }
    case "tool_result":
      journal.event("tool_result", {
        id: event.id,
        output: event.output,
        is_error: event.isError,
        ...origin,
      });
      journal.say(event.isError ? "failure" : "result", event.output, event.delegated);
      break;
    case "retry": {
      const { attempt, status, error, delayMs } = event;
      const when = delayMs === null ? "" : ` in ${formatDuration(delayMs)}`;
      journal.event("retry", { attempt, status, error, delay_ms: delayMs });
      journal.say("note", `the request failed (${status ?? "no reply"}, ${error}); trying again${when}`);
      break;
    }
    case "error":
      journal.event("error", { text: event.text });
      journal.say("error", event.text);
      break;
    case "warning":
      warn(journal, event.text);
      break;
    case "summary":
      journal.lastWords = event.text;
      journal.update({ summary: abridge(journal.safe(plainText(event.text)), LIMITS.summaryCharacters) });
  }
}
