import { asFields, asList, asText, asTexts, type Fields } from "../common/fields.ts";
import type { Link, ReceiptStage } from "../harness.ts";

/** The runner heeds only the first that is final, so `completed` counts only for a message that was never echoed. */
const STAGES = new Map<unknown, ReceiptStage>([
  ["queued", "queued"],
  ["completed", "blocked"],
  ["cancelled", "dropped"],
]);

/** Follows the prompt and the messages of a headless run to the model, or to the hook or command that takes them. */
export class Inputs {
  readonly #link: Link;
  #hasModelReplied = false;
  /** Something other than the model has answered what began this turn. */
  #isTaken = false;

  constructor(link: Link) {
    this.#link = link;
  }

  read(line: Fields): void {
    if (line.subtype === "init") {
      this.#hasModelReplied = false;
      this.#isTaken = false;
    } else if (line.type === "command_lifecycle") {
      const stage = STAGES.get(line.state);
      if (stage) this.#link.emit({ kind: "receipt", id: asText(line.command_uuid) ?? "", stage });
    } else if (line.type === "system" && line.prompt_submit_outcome) {
      this.#isTaken = true;
      this.#link.emit({ kind: "input_blocked", text: describeBlock(line.content) });
    } else if (line.type === "assistant" && isCommandOutput(line)) {
      this.#isTaken = true;
    } else if (line.type === "assistant" && !this.#hasModelReplied) {
      this.#hasModelReplied = true;
      this.#accept(asList(line.user_message_uuids));
    } else if (line.isReplay === true && (this.#hasModelReplied || !this.#isTaken)) {
      this.#accept([line.uuid]);
    } else if (line.type === "result") {
      this.#readResult(line);
    }
  }

  #readResult(result: Fields): void {
    if (!askedNoModel(result)) this.#accept(asList(result.user_message_uuids));
    else if (!result.prompt_ending) {
      const said = asText(result.result);
      const text = `Claude Code took it for a command of its own${said === null ? "" : `, and said: ${said}`}`;
      this.#link.emit({ kind: "input_blocked", text });
    }
  }

  #accept(ids: unknown[]): void {
    this.#link.emit({ kind: "input_accepted" });
    for (const id of asTexts(ids)) this.#link.emit({ kind: "receipt", id, stage: "delivered" });
  }
}

/** Claude Code calls such a turn a success. A command that asks the model in a subagent has no turns, but has usage. */
export function askedNoModel({ is_error, num_turns, model_usage_since_last_result: usage }: Fields): boolean {
  return (
    is_error === false && num_turns === 0 && usage !== undefined && Object.keys(asFields(usage)).length === 0
  );
}

/** Its notice has the hook's words, and then repeats the whole prompt. */
export function describeBlock(notice: unknown): string {
  const [words = ""] = (asText(notice) ?? "a hook blocked it").split("\n\nOriginal prompt:");
  return words.trim().replaceAll("\n", " ");
}

function isCommandOutput({ message, error }: Fields): boolean {
  return asFields(message).model === "<synthetic>" && !error;
}
