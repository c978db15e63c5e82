import { plainLine } from "@warden/base";
import type { Verdict } from "@warden/protocol";
import { usd } from "./run-words.ts";

export function describeVerdict({ verdict, reasons, model, cost_usd, abridged, check }: Verdict): string {
  const notes = [
    plainLine(model),
    cost_usd === null ? "cost unknown" : usd(cost_usd),
    abridged && "shown only part of the run",
  ];
  return [
    `${verdict}, in a model's opinion (${notes.filter(Boolean).join(", ")})`,
    ...reasons.map(
      ({ text, events }) =>
        `- ${plainLine(text)}${events.length > 0 ? ` (events ${events.join(", ")})` : ""}`,
    ),
    ...(check
      ? [
          `- the check \`${plainLine(check.command)}\` ${check.passed ? "passed" : "failed"} (run ${plainLine(check.run_id)})`,
        ]
      : []),
  ].join("\n");
}
