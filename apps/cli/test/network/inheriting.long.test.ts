import net from "node:net";
import { Fleet, startFleet, startParent, withAgents } from "@warden/test-kit";
import { listen } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { serve } from "./registries.ts";

const command = ["true"];

test("a child has its parent's hosts or fewer, whatever the config and its project say by then", async () => {
  const fleet = await startFleet({ config: { sandbox: { allow_hosts: ["config.test"] } } });
  await fleet.ok(["project", "add", "app", fleet.repo(), "--runtime", "bwrap"]);
  const cwd = fleet.file("repo");
  const parent = await startParent(fleet, { cwd, allow_hosts: ["*.a.test", "b.test:443"] }, cwd);
  await fleet.ok(["project", "set", "app", "--allow-host", "later.test"]);
  const child = (body: object): Promise<object> => parent.call("runs", { command, ...body });

  const allow_hosts = ["*.a.test", "b.test:443", "config.test"];
  expect(await child({})).toMatchObject({ project: "app", network: "allowlist", allow_hosts });
  expect(await child({ allow_hosts: ["x.a.test:80"] })).toMatchObject({ allow_hosts: ["x.a.test:80"] });
  expect(await child({ network: "none" })).toMatchObject({ network: "none", allow_hosts: [] });
  for (const host of ["a.test", "b.test", "later.test"])
    expect(await child({ allow_hosts: [host] })).toMatchObject({
      status: 403,
      error: expect.stringContaining(host),
    });
  for (const wider of [{ network: "open" }, { env: { https_proxy: "http://127.0.0.1:1" } }])
    expect(await child(wider)).toMatchObject({ status: 403 });

  const offline = await startParent(fleet, { cwd, network: "none" }, cwd);
  for (const wider of [{ network: "allowlist" }, { allow_hosts: ["config.test"] }])
    expect(await offline.call("runs", { command, ...wider })).toMatchObject({ status: 403 });
});

test("the sandbox that a local parent asks for has a list, and an open sandbox's child is open", async () => {
  const fleet = await startFleet({ config: { sandbox: { allow_hosts: ["config.test"] } } });
  const local = await startParent(fleet);
  expect(
    await local.call("runs", { command, cwd: fleet.dir, runtime: "bwrap", allow_hosts: ["a.test"] }),
  ).toMatchObject({
    network: "allowlist",
    allow_hosts: ["a.test", "config.test"],
  });
  const open = await startParent(fleet, { runtime: "bwrap", network: "open" });
  expect(await open.call("runs", { command })).toMatchObject({ network: "open", allow_hosts: [] });
  expect(await open.call("runs", { command, network: "allowlist" })).toMatchObject({
    allow_hosts: ["config.test"],
  });
});

test("a follow-up, a landing's check, the judge's check and a schedule's run reach the hosts that were given", async () => {
  const opinion = { verdict: "pass", reasons: [{ text: "It did.", events: [1] }] };
  const { fleet, model, repo } = await withAgents({ aside: () => ({ text: JSON.stringify(opinion) }) });
  const server = await serve(() => "");
  const host = `127.0.0.1:${server.port}`;
  const fetch = (path: string): string => `curl -sf http://${host}/${path}`;
  const { id } = await fleet.closed(
    await fleet.sh("echo new > b.txt", { repo, runtime: "bwrap", allow_hosts: [host] }),
  );
  await fleet.ok(["continue", id, "--wait", "--", "sh", "-c", fetch("follow-up")]);
  await fleet.ok(["judge", id, "--url", model.url, "--check", fetch("judge")]);
  fleet.git(repo, "commit", "--allow-empty", "-m", "Move on");
  await fleet.ok(["land", id, "--wait", "--check", fetch("landing")]);
  const flags = ["--runtime", "bwrap", "--allow-host", host];
  await fleet.ok([
    "schedule",
    "add",
    "nightly",
    "--cron",
    "0 0 1 1 *",
    ...flags,
    "--",
    "sh",
    "-c",
    fetch("schedule"),
  ]);
  await fleet.closed((await fleet.json(["schedule", "fire", "nightly"])).id);
  expect(server.requests.map(({ url }) => url)).toEqual(["/follow-up", "/judge", "/landing", "/schedule"]);
});

test("a follow-up of an open sandbox stays open, whatever is the default by then", async () => {
  const fleet = await startFleet();
  await fleet.ok(["project", "add", "app", fleet.repo(), "--runtime", "bwrap", "--network", "open"]);
  const { id } = await fleet.closed(await fleet.sh("true", { project: "app" }));
  await fleet.ok(["project", "set", "app", "--unset", "network", "--allow-host", "a.test"]);
  expect(await fleet.json(["retry", id])).toMatchObject({ network: "open", allow_hosts: [] });
  expect((await fleet.expect(2, ["retry", id, "--allow-host", "a.test"])).stderr).toContain("has no effect");
});

test("a project's hosts must suit its runtime and network, and the config's must be hosts", async () => {
  const fleet = await startFleet();
  await fleet.ok(["project", "add", "app", fleet.repo(), "--allow-host", "a.test"]);
  expect((await fleet.ok(["project", "show", "app"])).stdout).toMatch(/allow hosts +a\.test/);
  expect(await fleet.show(await fleet.sh("true", { project: "app" }))).toMatchObject({
    network: "open",
    allow_hosts: [],
  });
  for (const flags of [
    ["--runtime", "kubernetes"],
    ["--runtime", "local"],
    ["--network", "none"],
  ])
    expect((await fleet.expect(2, ["project", "set", "app", ...flags])).stderr).toContain(
      "--unset allow-hosts",
    );
  expect((await fleet.json(["project", "set", "app", "--unset", "allow-host"])).allow_hosts).toEqual([]);

  const wrong = new Fleet({ config: { sandbox: { allow_hosts: ["*"] } } });
  expect((await wrong.spawn(["daemon", "start"]).done).stderr).toMatch(
    /sandbox\.allow_hosts.*--network open/s,
  );
});

test("a loopback port is found at its own address for any protocol, and one with no port through the proxy", async () => {
  const [fleet, web] = await Promise.all([startFleet(), serve(() => "reached")]);
  const port = await listen(net.createServer((socket) => socket.end("greeting\n")));
  const logsOf = async (script: string, host: string): Promise<string> =>
    fleet.logs((await fleet.closed(await fleet.sh(script, { runtime: "bwrap", allow_hosts: [host] }))).id);
  expect(await logsOf(`bash -c 'cat < /dev/tcp/127.0.0.1/${port}'`, `127.0.0.1:${port}`)).toBe("greeting\n");
  expect(await logsOf(`curl -sS http://127.0.0.1:${web.port}`, "127.0.0.1")).toBe("reached");
});
