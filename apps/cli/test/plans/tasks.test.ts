import fs from "node:fs";
import { withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";

const BACKLOG =
  "\uFEFFBe brief.\r\n\r\n* [ ] api: Serve `$HOME` (after schema)\r\n* [X] Old\r\n* [ ] schema: Add it\r\n";

test("a task file is shown, dispatched whole or refused by line, also by a schedule", async () => {
  const { fleet, repo } = await withAgents();
  await fleet.ok(["queue", "pause"]);
  fs.writeFileSync(fleet.file("backlog.md"), BACKLOG);
  const options = ["--repo", repo, "--tasks", "backlog.md"];
  expect((await fleet.ok(["run", ...options, "--dry-run"])).stdout).toMatch(
    /3 +api +schema +claude +Serve `\$HOME`/,
  );
  const input = "- [ ] Fine\n- [ ] a: One (after b)\n- [ ] b: Two (after a)";
  const cycle = await fleet.expect(2, ["run", "--repo", repo, "--tasks", "-"], { input });
  expect(cycle.stderr).toContain("standard input, line 2: these wait for each other");
  expect((await fleet.get("/api/v1/runs")).total).toBe(0);

  const [api, schema] = (await fleet.json(["run", ...options])).runs;
  expect(api).toMatchObject({ name: "api", prompt: "Serve `$HOME`\n\nBe brief.", after: [schema.id] });
  expect([api.tags.length, schema.tags]).toEqual([1, api.tags]);
  expect((await fleet.expect(2, ["run", ...options])).stderr).toContain('backlog.md, line 3: the name "api"');

  await fleet.ok(["schedule", "add", "nightly", "--cron", "0 3 1 1 *", ...options]);
  const fired = await fleet.json(["schedule", "fire", "nightly"]);
  expect(fired).toMatchObject({ name: "api-1", after: [(await fleet.show("schema-1")).id] });
  expect(fired.tags).not.toEqual(api.tags);
});
