import { abridge, WardenError } from "@warden/base";
import { check, describeProblem } from "@warden/protocol/schemas/explain-issue";
import { Opinion } from "@warden/protocol/schemas/verdict";
import type { Evidence } from "./evidence.ts";

const FENCED = /^```(?:json)?\s*([\s\S]*?)\s*```$/;

/** The whole reply must be the verdict. Picking JSON out of prose could pick one that the run wrote and the model quoted. */
export function parseOpinion(reply: string, { transcript }: Evidence): Opinion {
  const text = reply.trim();
  let json: unknown;
  try {
    json = JSON.parse(FENCED.exec(text)?.[1] ?? text);
  } catch {
    throw noVerdict(`it is not JSON: ${JSON.stringify(abridge(text, 200))}`);
  }
  const checked = check(Opinion, json);
  if (!checked.ok) throw noVerdict(describeProblem(checked.problem, "it"));
  const shown = new Set(transcript.map(({ seq }) => seq));
  const invented = checked.value.reasons.flatMap(({ events }) => events).find((seq) => !shown.has(seq));
  if (invented !== undefined) throw noVerdict(`it cites event ${invented}, which the model was not shown`);
  return checked.value;
}

export function noVerdict(why: string): WardenError {
  return new WardenError(
    "check_failed",
    `the model's reply is no verdict: ${why}`,
    "judge the run again, or try another --model",
  );
}
