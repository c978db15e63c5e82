import path from "node:path";
import { filesIn, read, startFleet, until, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";

const SECRET = "s3cret-value";
const EVERY_SECOND = ["--cron", "* * * * * *"];

test("a schedule outlives the daemon, keeps its variables private, and warns when it keeps skipping", async () => {
  const fleet = await startFleet();
  const script = '[ -n "$KEY" ] && echo "has it in $PWD"; until [ -e go ]; do sleep 0.1; done';
  const options = [...EVERY_SECOND, "--name", "job", "--env", `KEY=${SECRET}`];
  await fleet.ok(["schedule", "add", "slow", ...options, "--", "sh", "-c", script]);
  await fleet.crash();
  await fleet.start();

  expect((await fleet.check("schedules", "warn")).detail).toMatch(/"slow" was skipped \d+ times in a row/);
  const { last_run } = await until("it skips for its run", async () => {
    const schedule = await fleet.get("/api/v1/schedules/slow");
    return schedule.last.skipped?.includes("was still") && schedule;
  });
  expect((await fleet.ok(["schedule", "ls"])).stdout).toContain(`because its run ${last_run.id} was still`);
  expect(await fleet.json(["schedule", "pause", "slow"])).toMatchObject({
    next_at: null,
    run: { env_names: ["KEY"] },
  });
  await fleet.check("schedules", "ok");
  const fired = await fleet.json(["schedule", "fire", "slow"]);
  expect(fired).toMatchObject({ trigger: "schedule", name: "job-2" });

  fleet.touch("go");
  await fleet.ok(["wait", "--all"]);
  expect(await fleet.show(last_run.id)).toMatchObject({ trigger: "schedule", actor: "schedule:slow" });
  expect(await fleet.logs(last_run.id)).toBe(`has it in ${fleet.dir}\n`);
  const holders = () => filesIn(fleet.data).filter((file) => read(file).includes(SECRET));
  expect(holders().map(path.dirname)).toEqual([fleet.inData("secrets", "schedules")]);
  await fleet.ok(["schedule", "rm", "slow"]);
  expect(holders()).toEqual([]);
});

test("a scheduled agent denies what it would ask, and a run that is refused is refused at once", async () => {
  const fleet = await startFleet();
  writeScript(fleet.file("bin", "claude"), "exit 1");
  await fleet.ok(["queue", "pause"]);
  await fleet.ok(["project", "add", "app", fleet.repo()]);
  await fleet.ok(["schedule", "add", "yearly", "--cron", "@yearly", "--project", "app", "tidy up"]);
  expect(await fleet.json(["schedule", "fire", "yearly"])).toMatchObject({
    permissions: "edits",
    project: "app",
  });
  expect((await fleet.expect(2, ["project", "rm", "app"])).stderr).toContain("warden schedule rm yearly");

  const refused = await fleet.expect(2, ["schedule", "add", "bad", ...EVERY_SECOND, "--", "no-such-program"]);
  expect(refused.stderr).toContain('the program "no-such-program"');
  const nameless = await fleet.expect(2, ["schedule", "add", ...EVERY_SECOND, "--", "echo", "hi"]);
  expect(nameless.stderr).toContain("needs a name");
  expect((await fleet.expect(2, ["schedule", "pause", "yearl"])).stderr).toContain('the closest is "yearly"');
});
