import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { startFleet } from "@warden/test-kit";
import { expect, test } from "vitest";

const SECRET = "value-7c1e55d0a2";

test("a project's runs are sandboxed, offline and timed unless they say otherwise, and so are their follow-ups", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  const settings = ["--runtime", "bwrap", "--network", "none", "--timeout", "10m"];
  const boxed = { runtime: "bwrap", network: "none", timeout_ms: 600_000 };
  expect(await fleet.json(["project", "add", "app", repo, ...settings])).toMatchObject(boxed);
  const run = await fleet.closed(await fleet.sh("pwd", { repo }));
  expect(run).toMatchObject({ ...boxed, state: "succeeded" });
  expect(await fleet.logs(run.id)).toBe("/workspace\n");
  const own = { runtime: "local", network: "open" };
  const local = await fleet.closed(await fleet.sh("true", { repo, ...own, timeout: "1m" }));
  expect(local).toMatchObject({ ...own, timeout_ms: 60_000 });
  expect(await fleet.json(["retry", local.id])).toMatchObject(own);

  expect((await fleet.expect(2, ["project", "set", "app", "--runtime", "local"])).stderr).toContain(
    "cannot keep a run off the network",
  );
  await fleet.ok(["project", "add", "twin", repo]);
  for (const flag of ["--repo", "--cwd"])
    expect((await fleet.expect(2, ["run", flag, repo, "--", "true"])).stderr).toContain("--project");

  await fleet.ok([
    "project",
    "set",
    "app",
    ...["runtime", "network", "timeout"].flatMap((name) => ["--unset", name]),
  ]);
  expect(await fleet.json(["retry", run.id])).toMatchObject({ ...boxed, timeout_ms: null });
  expect(await fleet.show(await fleet.sh("true", { project: "app" }))).toMatchObject(own);
});

test("a project's variables reach its runs, outlast the daemon, and are in one private file", async () => {
  const fleet = await startFleet();
  const added = await fleet.json([
    "project",
    "add",
    "app",
    fleet.repo(),
    "--env",
    `KEY=${SECRET}`,
    "--env",
    "MODE=a=b",
  ]);
  expect(added.env_names).toEqual(["KEY", "MODE"]);
  await fleet.ok(["project", "set", "app", "--max-concurrent", "2"]);
  await fleet.crash();
  await fleet.start();
  for (const [runtime, env, mode] of [
    ["local", {}, "a=b"],
    ["bwrap", { MODE: "own" }, "own"],
  ]) {
    const id = await fleet.sh('echo "$(printf %s "$KEY" | wc -c) $MODE"', { project: "app", runtime, env });
    await fleet.closed(id);
    expect(await fleet.logs(id)).toBe(`${SECRET.length} ${mode}\n`);
  }
  expect(JSON.stringify([added, await fleet.get("/api/v1/projects")])).not.toContain(SECRET);
  await fleet.stop();
  const folder = fleet.inData("secrets", "projects");
  const file = `${folder}/${fs.readdirSync(folder)[0]}`;
  expect(execFileSync("grep", ["-rlD", "skip", SECRET, fleet.data], { encoding: "utf8" })).toBe(`${file}\n`);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);

  await fleet.start();
  await fleet.ok(["project", "set", "app", "--env", "OTHER=1"]);
  expect(fs.existsSync(file)).toBe(false);
  fs.rmSync(`${folder}/${fs.readdirSync(folder)[0]}`);
  expect((await fleet.expect(2, ["run", "--project", "app", "--", "true"])).stderr).toContain("--unset env");
  expect((await fleet.json(["project", "set", "app", "--unset", "env"])).env_names).toEqual([]);
  await fleet.ok(["run", "--wait", "--project", "app", "--", "true"]);
});
