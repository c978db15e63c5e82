import { harnessFailure, notLoggedIn, providerFailure, type Wording } from "../common/endings.ts";
import { asFields, asNumber, asText, type Fields } from "../common/fields.ts";
import type { Ending } from "../harness.ts";

export const CODEX: Wording = {
  title: "Codex",
  logIn: "run `codex login`, or set the key that its config names, then run it again",
};

const STATUSES = new Map<unknown, number>([
  ["badRequest", 400],
  ["unauthorized", 401],
  ["modelNotFound", 404],
  ["rateLimitExceeded", 429],
  ["usageLimitExceeded", 429],
  ["internalServerError", 500],
  ["serverOverloaded", 503],
]);

export function endingOf(turn: Fields): Ending {
  if (turn.status === "completed") return { kind: "succeeded" };
  if (turn.status !== "failed")
    return harnessFailure(CODEX, `its turn was ${asText(turn.status) ?? "cut off"}`);
  const error = asFields(turn.error);
  const said = asText(error.message) ?? "nothing";
  if (said.includes("Missing environment variable")) return notLoggedIn(CODEX, said);
  return providerFailure(CODEX, statusOf(error), said);
}

/** The kind of an error is a name, or an object with one key. */
export function statusOf({ codexErrorInfo: info }: Fields): number | null {
  return STATUSES.get(info) ?? asNumber(asFields(Object.values(asFields(info))[0]).httpStatusCode);
}
