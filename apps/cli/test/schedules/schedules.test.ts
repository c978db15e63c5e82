import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { Fleet, filesIn, read, startFleet, until, writeScript } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

const SECRET = "s3cret-value";
const EVERY_SECOND = ["--cron", "* * * * * *"];

test("a schedule outlives the daemon, keeps its variables private, and warns when it keeps skipping", async () => {
  const fleet = new Fleet();
  const tell = writeScript(fleet.file("tell"), `cat >>${fleet.file("told")}`);
  fleet.configure({ notify: { command: [tell], events: ["schedule_skipped"] } });
  await fleet.start();
  const script = '[ -n "$KEY" ] && echo "has it in $PWD"; until [ -e go ]; do sleep 0.1; done';
  const options = [...EVERY_SECOND, "--name", "job", "--env", `KEY=${SECRET}`];
  await fleet.ok(["schedule", "add", "slow", ...options, "--", "sh", "-c", script]);
  await fleet.crash();
  await fleet.start();

  expect((await fleet.check("schedules", "warn")).detail).toMatch(/"slow" was skipped \d+ times in a row/);
  const told = await until("it is told", () => read(fleet.file("told")));
  expect(JSON.parse(told)).toMatchObject({ event: "schedule_skipped", data: { name: "slow", skips: 3 } });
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

test("a URL's credential reaches git from a schedule or a project, and nothing else", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  fleet.git(repo, "update-server-info");
  const server = http.createServer(({ url, headers }, reply) => {
    const file = path.join(repo, ".git", url.replace(/^\/app(\.git)?|\?.*/g, ""));
    if (headers.authorization !== `Basic ${btoa(`me:${SECRET}`)}`)
      reply.writeHead(401, { "www-authenticate": "Basic" }).end();
    else if (fs.existsSync(file)) reply.end(fs.readFileSync(file));
    else reply.writeHead(404).end();
  });
  onTestFinished(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://me:${SECRET}@127.0.0.1:${server.address().port}/app`;
  const call = async (route, body) => (await fleet.api(`/api/v1/${route}`, { body })).json();

  const run = { command: ["cat", "a.txt"], push: false };
  const replies = [
    await call("projects", { name: "app", repo: `${url}.git` }),
    await call("schedules", { name: "s", cron: "@yearly", run: { ...run, repo: url } }),
  ];
  for (const id of [(await call("schedules/s/fire", {})).id, await fleet.post({ ...run, project: "app" })]) {
    replies.push(await fleet.closed(id));
    expect(replies.at(-1)).toMatchObject({ state: "succeeded", project: "app" });
  }
  expect(JSON.stringify(replies)).not.toContain(SECRET);
  const holders = () => filesIn(fleet.data).filter((file) => read(file).includes(SECRET));
  expect(holders().map(path.dirname)).toEqual(
    ["mirrors", "projects", "schedules"].map((name) => fleet.inData("secrets", name)),
  );
  for (const route of ["schedules/s", "projects/app"])
    await fleet.api(`/api/v1/${route}`, { method: "DELETE" });
  expect(holders()).toEqual([]);
});
