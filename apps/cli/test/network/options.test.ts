import { startFleet } from "@warden/test-kit";
import { expect, test } from "vitest";
import { serve } from "./registries.ts";

test("a sandbox has a list by default, to which the run, its project, the config and a follow-up add", async () => {
  const fleet = await startFleet({ config: { sandbox: { allow_hosts: ["config.test"] } } });
  const host = `127.0.0.1:${(await serve(() => "reached")).port}`;
  await fleet.ok([
    "project",
    "add",
    "app",
    fleet.repo(),
    "--runtime",
    "bwrap",
    "--allow-host",
    "*.project.test",
  ]);
  const own = ["--allow-host", "Own.TEST:8443", "--allow-host", "config.test"];
  const first = await fleet.json(["run", "--project", "app", ...own, "--", "curl", "-sf", `http://${host}`]);
  const allow_hosts = ["own.test:8443", "config.test", "*.project.test"];
  expect(await fleet.closed(first.id)).toMatchObject({ network: "allowlist", allow_hosts, state: "failed" });
  expect((await fleet.ok(["show", first.id])).stdout).toMatch(
    /allow hosts +own\.test:8443\n +config\.test\n/,
  );

  const second = await fleet.json(["retry", first.id, "--allow-host", host]);
  expect((await fleet.closed(second.id)).allow_hosts).toEqual([...allow_hosts, host]);
  expect(await fleet.logs(second.id)).toBe("reached");
});

test("what cannot be a host, or cannot go with one, is refused with what to give", async () => {
  const fleet = await startFleet();
  const [host, bwrap] = [
    ["--allow-host", "a.test"],
    ["--runtime", "bwrap"],
  ];
  const refusals: [string[], string][] = [
    [["--allow-host", "https://a.test/simple/"], "give a.test"],
    [[...host, ...bwrap, "--network", "none"], "cannot go with --network none"],
    [[...host, ...bwrap, "--network", "open"], "has no effect with --network open"],
    [host, "add --runtime bwrap, or leave out --allow-host"],
    [["--network", "allowlist"], "a local run cannot be held to a list of hosts"],
    [[...host, "--runtime", "kubernetes"], "a pod cannot be held to a list of hosts"],
    [["--network", "allowlist", "--runtime", "kubernetes"], "use --runtime docker or bwrap"],
  ];
  for (const [flags, message] of refusals)
    expect((await fleet.expect(2, ["run", ...flags, "--", "true"])).stderr).toContain(message);
  const reply = await fleet.api("/api/v1/runs", {
    body: { command: ["true"], allow_hosts: ["localhost:5432"] },
  });
  expect((await reply.json()).error).toContain("give 127.0.0.1:5432");
  expect((await fleet.get("/api/v1/runs")).runs).toEqual([]);
});

test("a sandbox reaches its own server at 0.0.0.0, and a failed run counts a refused host as a host", async () => {
  const fleet = await startFleet();
  const other = `127.0.0.2:${(await serve(() => "")).port}`;
  const script = `node -e 'http.createServer((_, reply) => reply.end("own")).listen(3000)' &
    until curl -so /dev/null localhost:3000; do sleep 0.1; done; curl -s 0.0.0.0:3000; curl -sf ${other}`;
  const args = ["run", "--runtime", "bwrap", "--follow", "--", "sh", "-c", script];
  const { stdout, stderr } = await fleet.expect(1, args);
  expect(stdout).toBe("own");
  expect(stderr).toContain("1 host refused; see");
});
