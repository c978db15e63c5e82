import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import {
  awaitFile,
  Fleet,
  lines,
  read,
  signal,
  startFleet,
  until,
  withAgents,
  writeScript,
} from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../commands/mcp-client.ts";

/** Has the fleet notify a command that keeps what it is given. */
function notifying(fleet, { notify, ...config } = {}) {
  const command = writeScript(
    fleet.file("bin/tell"),
    `cat >>${fleet.file("told")}; printf '%s\\n' "$2" >>${fleet.file("texts")}`,
  );
  fleet.configure({ ...config, notify: { command: [command, "warden"], ...notify } });
  const told = () => lines(read(fleet.file("told"))).map((line) => JSON.parse(line));
  const story = () => told().map(({ event, data }) => `${event} ${data.name}`);
  const hears = async (entry) => {
    await until(`it hears of ${entry}`, () => story().includes(entry));
    await until("all is sent", () => JSON.parse(read(fleet.inData("notify.json"))).command.length === 0);
  };
  return { told, story, hears };
}

async function scrape(fleet) {
  const samples = lines(await (await fleet.api("/metrics")).text()).filter((line) => !line.startsWith("#"));
  return Object.fromEntries(
    samples.map((line) => line.split(/ (?=\S+$)/)).map(([name, value]) => [name, Number(value)]),
  );
}

test("a run's end is told once, also if the daemon was dead at the time, and a broken webhook only warns", async () => {
  const bodies = [];
  let status = 500;
  const server = http.createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    if (status === 200) bodies.push(body);
    response.writeHead(status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const fleet = await startFleet();
  await fleet.closed(await fleet.sh("true", { name: "history" }));
  await fleet.stop();
  const { told, story, hears } = notifying(fleet, {
    notify: { webhook: `http://127.0.0.1:${server.address().port}/s3cret` },
  });
  await fleet.start();

  const name = "-x $(touch pwned) `id`";
  const id = await fleet.sh("exit 3", { name });
  await hears(`run_failed ${name}`);
  expect(told()[0].data).toMatchObject({ id, reason: "exit_code", exit_code: 3 });
  expect(read(fleet.file("texts"))).toContain(`run ${id} ("${name}") failed`);
  expect((await fleet.check("notify", "warn")).detail).toMatch(
    /^webhook: [\d.:]+ answered HTTP 500 \(1 waiting\)$/,
  );
  expect((await fleet.api("/readyz")).status).toBe(200);

  await fleet.running(await fleet.sh(awaitFile("go"), { name: "unwatched" }));
  await fleet.crash();
  fleet.touch("go");
  await fleet.start();
  // No sooner: a request of the dead daemon may still be on its way.
  status = 200;
  await hears("run_succeeded unwatched");
  await until("the webhook has both", () => bodies.length >= 2);
  expect(story()).toEqual([`run_failed ${name}`, "run_succeeded unwatched"]);
  expect(bodies).toEqual(told());
  await fleet.check("notify", "ok");
});

test("an agent's question is told once across a restart", async () => {
  const { fleet, repo } = await withAgents();
  const id = await fleet.post({ repo, prompt: "SCRIPT:ask", name: "asker" });
  const { told, story, hears } = notifying(fleet);
  await fleet.stop();
  await fleet.start();
  await hears("run_needs_input asker");
  expect(told()[0].text).toMatch(/needs input: .*asked\.txt/);
  const { call } = await connect(fleet);
  expect(await call("wait_for_run", { id, timeout: "1h" })).toMatchObject({
    activity: "needs_input",
    timed_out: false,
  });
  await fleet.crash();
  await fleet.start();
  await fleet.ok(["approve", id]);
  await hears("run_succeeded asker");
  expect(story()).toEqual(["run_needs_input asker", "run_succeeded asker"]);
});

test("blindness and a degraded store are told once, and the metrics leave out what is not known", async () => {
  const fleet = new Fleet();
  const { story, hears } = notifying(fleet, {
    tmux: { timeout: "2s" },
    notify: { events: ["check_failed", "check_recovered"] },
  });
  await fleet.start();
  await fleet.closed(await fleet.sh("exit 1"));
  await fleet.running(await fleet.sh("sleep 300"));
  // On a busy machine tmux may be late at other times too, so the checks' story is only held to alternate.
  const storyOf = (name) => story().filter((entry) => entry.endsWith(` ${name}`));
  const lastOfSight = (event) => until(event, () => storyOf("sight").at(-1) === `${event} sight`);
  const seeing = await until("the run is seen", async () => {
    await fleet.health();
    const samples = await scrape(fleet);
    return samples.warden_tmux_panes_seen === 1 && samples;
  });
  expect(seeing).toMatchObject({
    warden_healthy: 1,
    warden_blind: 0,
    'warden_runs{state="running"}': 1,
    'warden_runs_closed_total{state="failed"}': 1,
    'warden_running_runs{activity="working"}': 1,
    process_resident_memory_bytes: expect.any(Number),
  });
  expect((await fleet.api("/metrics", { headers: { authorization: "" } })).status).toBe(401);

  const { server_pid } = (await fleet.health()).tmux;
  signal(server_pid, "SIGSTOP");
  await fleet.check("sight", "fail");
  await lastOfSight("check_failed");
  const blind = await scrape(fleet);
  expect(blind).toMatchObject({
    warden_healthy: 0,
    warden_blind: 1,
    'warden_running_runs{activity="unknown"}': 1,
  });
  expect(blind).not.toHaveProperty("warden_tmux_panes_seen");
  signal(server_pid, "SIGCONT");
  await lastOfSight("check_recovered");

  await fleet.stop();
  notifying(fleet);
  fs.rmSync(fleet.inData("agents-db/closed/index"), { recursive: true });
  await fleet.start();
  await hears("check_failed agent store");
  await fleet.crash();
  await fleet.start();
  await fleet.expect(1, ["doctor", "--notify"]);
  const degraded = await scrape(fleet);
  expect(degraded).toMatchObject({
    warden_store_degraded: 1,
    'warden_health_check{check="agent store",status="fail"}': 1,
  });
  expect(Object.keys(degraded).filter((name) => /^warden_(run|queue|slots|tmux)/.test(name))).toEqual([]);
  expect(storyOf("agent store")).toEqual(["check_failed agent store"]);
  expect(
    storyOf("sight").map((entry, index) => entry.startsWith(index % 2 ? "check_recovered" : "check_failed")),
  ).not.toContain(false);
  expect(story().filter((entry) => entry.startsWith("run_"))).toEqual([]);
});

test("a schedule that keeps skipping is told of", async () => {
  const fleet = new Fleet();
  const { told, hears } = notifying(fleet);
  await fleet.start();
  await fleet.ok(["schedule", "add", "slow", "--cron", "* * * * * *", "--", "sleep", "300"]);
  await hears("schedule_skipped slow");
  expect(told()).toMatchObject([{ text: expect.stringMatching(/^schedule "slow" was skipped \d+ times/) }]);
});

test("doctor --notify tells of a dead daemon once, even with a broken config, and of its return", async () => {
  const fleet = new Fleet();
  const { story } = notifying(fleet);
  await fleet.start();
  await fleet.crash();
  fs.writeFileSync(fleet.inData("config.yaml"), "notify: [unclosed");
  await fleet.expect(1, ["doctor", "--notify"]);
  expect(story()).toEqual(["check_failed daemon", "check_failed config"]);
  notifying(fleet, { max_concurent: 3 });
  await fleet.expect(1, ["doctor", "--notify"]);
  notifying(fleet);
  await fleet.start();
  await fleet.ok(["doctor", "--notify"]);
  expect(story().slice(2)).toEqual(["check_recovered daemon"]);
});
