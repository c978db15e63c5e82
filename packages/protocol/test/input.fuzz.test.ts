import { holds, mutatedJson } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ROUTES } from "../src/api/routes.ts";
import { check, describeProblem } from "../src/schemas/explain-issue.ts";

const RUN = {
  ...{ command: ["make", "test"], name: "n", tags: ["a"], tag: "b", env: { A: "1" }, allow: ["Bash"] },
  ...{ network: "none", permissions: "ask", max_usd: 2, timeout: "1h", max_restarts: 1, cwd: "/srv" },
};
const BODIES = {
  dispatchBatch: { runs: [RUN], caller: { cwd: "/", env: { PATH: "/bin" }, umask: 18 } },
  addSchedule: { name: "nightly", cron: "0 2 * * *", overlap: "skip", run: { prompt: "work" } },
  addProject: { name: "app", repo: "/srv", copy: [".env"], forge: "github", max_concurrent: 2 },
  addVerdict: { verdict: "pass", reasons: [{ text: "why", events: [1] }], model: "m", cost_usd: 0 },
};

test.each(Object.entries(BODIES))("a mutated body of %s is taken, or explained briefly", (route, body) => {
  expect(check(ROUTES[route].body, body).ok).toBe(true);
  const property = fc.property(mutatedJson(body), fc.boolean(), (mutated, abortEarly) => {
    const { ok, problem } = check(ROUTES[route].body, mutated, abortEarly);
    expect(ok).toBe(ROUTES[route].body.safeParse(mutated).success);
    if (!ok) expect(describeProblem(problem, "the body")).toMatch(/^.{1,400} (must|is) .{1,200}$/s);
  });
  holds(property);
});

test.each([0, "", "\0", "x".repeat(2000)])(
  "a large body is read no further than its first bad item (%#)",
  (item) => {
    const unread = new Proxy({}, { get: () => expect.unreachable("it read on") });
    const { problem } = check(ROUTES.dispatchBatch.body, { runs: [{ allow: [item] }, unread] }, true);
    expect(problem.path).toEqual(["runs", 0, "allow", 0]);
  },
);
