import { until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { CONFLICTING } from "../watching/with-forge.ts";
import { withIssues } from "./with-issues.ts";

test("from a label through a red status, an inline comment and a conflict to a merge and a closed issue, with the daemon killed between each two steps", {
  timeout: 400_000,
}, async () => {
  const world = await withIssues({ project: ["--land", "--check", "test -e README.md"] });
  const { fleet, forge, whileDead, when, replies } = world;
  await world.turnOn();
  const issue = await world.open("Add the file", "SCRIPT:add", "stranger");
  const number = issue + 1;
  const replied = (count) =>
    until(`it has replied ${count} times`, async () => (await replies(number)).length >= count, 90_000);
  await forge("/branch_protections", { rule_name: "main", enable_push: true, required_approvals: 1 });

  await whileDead(() => world.addLabel(issue, "writer"));
  const { id } = await world.runOf(issue);
  await whileDead(async () => {});
  const outcome = await world.outcomeOf(issue);

  await whileDead(() => world.setStatus("failure", "2 tests fail SCRIPT:fix", { number }));
  await replied(1);

  const comments = [{ path: CONFLICTING, new_position: 1, body: "Name this better SCRIPT:fix" }];
  await whileDead(() => forge(`/pulls/${number}/reviews`, { event: "COMMENT", comments }, { as: "writer" }));
  await replied(2);

  await whileDead(() => forge(`/contents/${CONFLICTING}`, { content: btoa("theirs\n") }));
  await replied(3);

  await whileDead(() => world.setStatus("success", "", { number }));
  await when(id, "is refused", ({ detail }) => /enough approvals/.test(detail));
  expect((await forge(`/issues/${issue}`)).state).toBe("open");

  await whileDead(() =>
    forge(`/pulls/${number}/reviews`, { event: "APPROVED", body: "Good" }, { as: "writer" }),
  );
  await when(id, "is merged", ({ state }) => state === "merged");
  await until("the issue is closed", async () => (await forge(`/issues/${issue}`)).state === "closed");
  await whileDead(async () => {});
  await world.polls(3);

  expect(atob((await forge(`/contents/${CONFLICTING}`)).content)).toBe("both\n");
  const runs = await world.runs();
  expect(runs.map((run) => [run.trigger, run.state, run.issue.number])).toEqual(
    ["issue", "watch", "watch", "watch"].map((trigger) => [trigger, "succeeded", issue]),
  );
  expect(runs[1].max_usd).toBeCloseTo(5 - runs[0].cost_usd);
  expect([await replies(issue), (await replies(number)).length]).toEqual([[outcome], 3]);
  expect(outcome).toContain(`/pulls/${number}`);
  expect((await fleet.json(["project", "show", "app"])).skipped_issues).toEqual([]);
});
