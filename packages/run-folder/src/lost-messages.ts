import { abridge, plainLine } from "@warden/base";
import type { MessageStage } from "./runner-messages.ts";

const QUOTED_CHARACTERS = 60;

/** The word that a `receipt` event has for a stage. */
export function receiptOf(stage: MessageStage): Exclude<MessageStage, "held" | "blocked"> {
  if (stage === "held") return "queued";
  return stage === "blocked" ? "dropped" : stage;
}

/** For the run's `warnings`. Secrets must be hidden in `text` already. */
export function describeLostMessage(text: string, stage: MessageStage): string {
  const why = stage === "blocked" ? "a hook, command or extension took it" : "the attempt ended first";
  const verb = stage === "unconfirmed" ? "may not have reached" : "did not reach";
  return `a message ${verb} the model, since ${why}: "${abridge(plainLine(text), QUOTED_CHARACTERS)}"`;
}
