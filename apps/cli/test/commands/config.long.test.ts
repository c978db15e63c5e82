import fs from "node:fs";
import net from "node:net";
import { Fleet, isAlive, startFleet } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

const detailsOf = (remarks) => remarks.map(({ detail }) => detail);

test("one check lists every problem of a file, with no daemon, and makes nothing", async () => {
  const fleet = new Fleet();
  fs.rmSync(fleet.data, { recursive: true });
  expect((await fleet.ok(["config", "check"])).stdout).toContain("the defaults apply");
  fs.writeFileSync(
    fleet.file("draft.yaml"),
    `max_concurent: 2
tmux: { timeout: soon, pains: 1 }
prices: { m: { input: 1 } }
max_usd_per_day:
notify:
agents:
  a: { harness: nonesuch, max_usd: lots }
  b: { fallback: [a, codx] }
  c: { harness: acp, command: not-a-list }
  d: { binary: /no/such/claude }
`,
  );
  const report = await fleet.json(["config", "check", "draft.yaml"], 2);
  expect(detailsOf(report.problems).sort()).toEqual([
    expect.stringMatching(/^"agents.a.harness" must be .*, not "nonesuch"$/),
    '"agents.a.max_usd" must be a number, not text',
    '"agents.b.fallback" names "codx", which is no agent; the closest is "codex"',
    '"agents.c.command" must be a list, not text',
    '"max_concurent" is not a known key; the closest is "max_concurrent"',
    '"prices.m.output" is missing',
    '"tmux.pains" is not a known key',
    expect.stringContaining('"tmux.timeout" must be a duration'),
  ]);
  expect(detailsOf(report.warnings)).toEqual([
    '"max_usd_per_day" has no value, so it has no effect',
    '"agents.d.binary" names "/no/such/claude", which does not exist',
  ]);
  expect((await fleet.expect(2, ["config", "check", "draft.yaml"])).stdout).toContain("has 8 problems");

  for (const text of ["addr: [", "- a list", `a: ${"[".repeat(100_000)}`]) {
    fs.writeFileSync(fleet.file("draft.yaml"), text);
    expect((await fleet.json(["config", "check", "draft.yaml"], 2)).problems).toHaveLength(1);
  }
  await fleet.expect(2, ["config", "check", "missing.yaml"]);
  expect(fs.existsSync(fleet.data)).toBe(false);
});

test("a restart stops nothing if the next daemon could not start", async () => {
  const fleet = await startFleet();
  const server = net.createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const refused = [
    [{ agents: { x: { harness: "nonesuch" } } }, /not "nonesuch"/],
    [{ agents: { x: { harness: "acp" }, y: { fallback: ["y"] } } }, /is missing.*lists 1 more problem/s],
    [{ addr: `127.0.0.1:${server.address().port}` }, /that port is in use/],
    [{ store_url: `postgres://127.0.0.1:${server.address().port}/warden` }, /are in its embedded store/],
  ];
  for (const [config, why] of refused) {
    fleet.configure(config);
    expect((await fleet.expect(2, ["daemon", "restart"])).stderr).toMatch(why);
    await fleet.expect(2, ["config", "check"]);
  }
  fleet.configure({});
  await fleet.expect(2, ["daemon", "restart"], { env: { WARDEN_RUNTIME: "nonesuch" } });
  expect(isAlive(fleet.daemon.pid)).toBe(true);

  // The daemon's own port is no obstacle.
  fleet.configure({ addr: new URL(fleet.daemon.url).host });
  expect(await fleet.json(["config", "check"])).toMatchObject({ valid: true, problems: [], warnings: [] });
});

test("a budget with no value and a public project that does not exist are named", async () => {
  const fleet = await startFleet();
  await fleet.ok(["project", "add", "website", fleet.repo()]);
  const config = "addr: 127.0.0.1:0\nmax_usd_per_day:\nweb: { public_projects: [website, webiste] }\n";
  fs.writeFileSync(fleet.inData("config.yaml"), config);
  const named = /"max_usd_per_day" has no value.*"webiste", which is no project; the closest is "website"/s;
  expect((await fleet.ok(["config", "check"])).stderr).toMatch(named);
  expect((await fleet.ok(["daemon", "restart"])).stderr).toMatch(named);
  expect((await fleet.spawn(["doctor"]).done).stdout).toMatch(named);

  await fleet.stop();
  expect(await fleet.json(["config", "check"])).toMatchObject({ unchecked: ["web.public_projects"] });
});
