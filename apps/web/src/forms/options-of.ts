import { badInput } from "@warden/base";
import type { RunSpecInput } from "@warden/protocol";
import { LABELS } from "./form-words.ts";

/** The options that a form's values stand for. An empty field is left to the daemon, and `task` to the caller. */
export function optionsOf({ task: _task, ...values }: Record<string, string>): RunSpecInput {
  const given = Object.entries(values).map(([name, value]) => [name, value.trim()] as const);
  const { max_usd, tags, pr, ...texts } = Object.fromEntries(given.filter(([, value]) => value !== ""));
  // The API would read a bare number as seconds, which few people mean.
  if (/^[\d.]+$/.test(texts.timeout ?? ""))
    throw badInput(
      `“${LABELS.timeout}” needs a unit`,
      `write ${texts.timeout}s, ${texts.timeout}m or ${texts.timeout}h`,
    );
  return {
    ...texts,
    max_usd: max_usd ? Number(max_usd) : undefined,
    tags: tags?.split(/\s*,\s*/).filter(Boolean),
    pr: pr ? pr === "yes" : undefined,
  };
}
