import { RUN_STATES } from "@warden/protocol";
import { expect, test } from "vitest";
import { allows, assertAllowed, whyNot } from "../src/actions.ts";

const AGENT = {
  ...{ id: "r1", cwd: "/srv", command: null, interactive: true, question: null },
  ...{ started_at: "2030-01-01T00:00:00Z", git: { commits: 1 } },
};
const CLOSED = "succeeded failed cancelled";

test.for([
  ["cancel", "queued starting running finishing interrupted"],
  ["send", "queued starting running"],
  ["finish", "queued starting running interrupted"],
  ["handback", "starting running interrupted"],
  ["resume", "interrupted"],
  ["attach", "queued starting running finishing"],
  ["terminal", "running"],
  ["diff", RUN_STATES.join(" ")],
  ...["continue", "retry", "judge", "deliver", "merge", "discard"].map((action) => [action, CLOSED]),
])("%s is allowed in: %s", ([action, states]) => {
  expect(RUN_STATES.filter((state) => allows(action, { ...AGENT, state }))).toEqual(states.split(" "));
});

test.for([
  ["send", { command: ["true"], interactive: false }, "cannot be steered"],
  ["approve", {}, "is running: it has no open question"],
  ["deny", { question: { tool: "terminal" } }, "only its terminal can answer"],
  ["finish", { interactive: false }, "it finishes by itself"],
  ["finish", { state: "queued", started_at: null }, "it has not started"],
  ["terminal", { interactive: false }, "it is headless"],
  ["takeover", { harness: "claude" }, "has a terminal already"],
  ["takeover", { agent: "oc", harness: "acp" }, "oc, which warden cannot run in a terminal"],
  ["takeover", { harness: "pi", runtime: "kubernetes" }, "is on Kubernetes"],
  ["takeover", { harness: "pi", interactive: false, question: { tool: "Plan" } }, "its plan"],
  ["handback", { interactive: false }, "is headless already"],
  ["interrupt", { command: ["sh"] }, "is a plain command"],
  ["always", { question: { tool: "Plan" } }, "no rule can answer"],
  ["always", { question: { tool: "Bash", rule: null } }, "no short, narrow rule"],
  ["diff", { git: null }, "it worked directly in /srv"],
  ["merge", { git: { commits: 0 }, interactive: false, activity: "idle" }, "only a closed run can be merged"],
  ["merge", { git: { commits: 0 }, activity: "working" }, "in the middle of a turn"],
  ["merge", { state: "failed", git: null }, "has no branch"],
])("%s is refused for a run with %j", ([action, fields, problem]) => {
  expect(whyNot(action, { ...AGENT, state: "running", ...fields }).problem).toContain(problem);
});

test("a refusal is a conflict that names the run and the next step", () => {
  expect(() => assertAllowed("retry", { ...AGENT, state: "interrupted" })).toThrow(
    expect.objectContaining({
      code: "conflict",
      message: "run r1 is interrupted: only a closed run can be retried",
      nextStep: expect.stringContaining("warden resume r1"),
    }),
  );
});
