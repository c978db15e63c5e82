import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { ENDPOINTS } from "@warden/protocol";
import { awaitFile, Fleet, inTerminal, read, scratchDir, until, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { callerEnv } from "../../../../tooling/lib/environment.mjs";
import { MANIFEST, ROOT } from "../../../../tooling/lib/root.mjs";
import { connect } from "../commands/mcp-client.ts";

// These run npm for real, which takes the native modules and the build's tools from the user's registry and cache.

const MINUTES = 60_000;
const NEXT = "99.0.0";
const ENV = {
  ...callerEnv(process.env),
  // vitest's would change the cockpit's build.
  NODE_ENV: undefined,
  // The user's might sign commits.
  GIT_CONFIG_GLOBAL: "/dev/null",
  // These two say how to reach the registry. `--prefix` would make npm look for its config elsewhere.
  NODE_EXTRA_CA_CERTS: process.env.TEST_EXTRA_CA_CERTS ?? process.env.NODE_EXTRA_CA_CERTS,
  npm_config_globalconfig: execFileSync("npm", ["config", "get", "globalconfig"]).toString().trim(),
};

async function run(cwd, program, ...args) {
  return (await promisify(execFile)(program, args, { cwd, env: ENV, maxBuffer: 2 ** 26 })).stdout.trim();
}

const npm = (cwd, ...args) => run(cwd, "npm", ...args, "--prefer-offline", "--no-audit", "--no-fund");

async function commit(repo) {
  await run(repo, "git", "add", "--all");
  await run(
    repo,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "-qm",
    "Now",
  );
}

/** A repository of this checkout as it is, committed or not, with nothing installed or built. */
async function cloneTree() {
  const repo = path.join(scratchDir(), "warden");
  const isLeftOut = /^(node_modules|dist|\.git|\.turbo|\.testbed|\.setup|.*\.tgz)$/;
  fs.cpSync(ROOT, repo, {
    recursive: true,
    filter: (file) => file === ROOT || !isLeftOut.test(path.basename(file)),
  });
  await run(repo, "git", "init", "-q", "-b", "main");
  await commit(repo);
  return repo;
}

/** Its version is in the chunk that all the others import, so each of them gets another name. */
async function release(repo, version) {
  fs.writeFileSync(path.join(repo, "package.json"), JSON.stringify({ ...MANIFEST, version }));
  await commit(repo);
}

async function expectAllSurfaces(fleet, version) {
  expect(await run(fleet.dir, fleet.launcher, "--version")).toBe(version);
  const name = `job-${version}`;
  const job = await fleet.ok(["run", "--follow", "--name", name, "--timeout", "1h", "--", "echo", "hello"]);
  expect(job.stdout).toContain("hello\n");

  // With DEV set, ink reads a manifest beside the bundle.
  const dashboard = inTerminal(fleet, ["tui"], { env: { DEV: "true" } });
  await dashboard.shows(new RegExp(`healthy[^]*${name}`));
  dashboard.type("q");
  await dashboard.shows(/\[exit 0\]/);

  const { call } = await connect(fleet);
  expect(await call("get_run", { id: name })).toMatchObject({ state: "succeeded" });

  const login = await fetch((await fleet.json(["web"])).url, { redirect: "manual" });
  expect([login.status, login.headers.has("set-cookie")]).toEqual([303, true]);
  const [, script] = /<script[^>]* src="(.+?)"/.exec(await (await fleet.api("/")).text());
  expect((await fleet.api(script)).headers.get("content-type")).toContain("javascript");
}

test("the tarball of a bare clone installs, and an upgrade from git harms no run", {
  timeout: 10 * MINUTES,
}, async () => {
  const [clone, prefix] = [await cloneTree(), scratchDir()];
  const [{ filename, files }] = JSON.parse(await npm(clone, "pack", "--json", "--pack-destination", prefix));
  const shipped = files.map((file) => file.path);
  expect(shipped).toEqual(expect.arrayContaining(["apps/cli/dist/NOTICES.md", "apps/web/dist/NOTICES.md"]));
  expect(shipped.filter((file) => !/^apps\/(cli|web)\/dist\//.test(file)).sort()).toEqual([
    "LICENSE",
    "README.md",
    "apps/cli/bin/package.json",
    "apps/cli/bin/warden.js",
    "apps/cli/package.json",
    "package.json",
  ]);
  await npm(prefix, "install", "--global", "--prefix", prefix, `./${filename}`);
  const bundle = path.join(prefix, "lib/node_modules/warden/apps/cli/dist");
  const bundled = `## classic-level ${MANIFEST.dependencies["classic-level"]} `;
  expect(read(path.join(bundle, "NOTICES.md"))).toContain(bundled);
  const oldFiles = fs.readdirSync(bundle);

  const launcher = path.join(prefix, "bin/warden");
  const scripts = { held: [{ text: "Waiting.", shell: awaitFile(`${prefix}/go`) }, { text: "Done." }] };
  const { fleet, repo } = await withAgents({ launcher, scripts });
  await expectAllSurfaces(fleet, MANIFEST.version);

  const dispatch = () =>
    Promise.all([
      fleet.sh(awaitFile(`${prefix}/go`)),
      fleet.sh(awaitFile(`${prefix}/go`), { timeout: "1h" }),
      fleet.post({ repo, prompt: "SCRIPT:held", permissions: "edits", allow: ["Bash"] }),
    ]);
  const dispatchQueued = async () => {
    expect((await fleet.api(ENDPOINTS.pauseQueue.path, { body: {} })).ok).toBe(true);
    return dispatch();
  };
  const start = async (ids) => {
    await fleet.ok(["queue", "resume"]);
    return Promise.all(ids.map((id) => fleet.when(id, "has started", (run) => run.pid || run.ended_at)));
  };
  const open = await start(await dispatch());
  const [oldServer, oldDashboard] = [await connect(fleet), inTerminal(fleet, ["tui"], { width: 120 })];
  await oldDashboard.shows(/healthy/);
  await release(clone, NEXT);

  let isInstalling = true;
  const installed = npm(prefix, "install", "--global", "--prefix", prefix, `git+file://${clone}`).finally(
    () => {
      isInstalling = false;
    },
  );
  await until("npm has taken the files away", () => !isInstalling || !fs.existsSync(bundle), 8 * MINUTES);
  expect(await fleet.closed(await fleet.sh("true", { timeout: "1h" }))).toMatchObject({ state: "succeeded" });
  const queuedBefore = await dispatchQueued();
  await installed;
  expect(oldFiles.filter((name) => !fs.existsSync(path.join(bundle, name))).length).toBeGreaterThan(5);

  const skew = `this is warden ${NEXT}, and the daemon is ${MANIFEST.version}`;
  for (const command of [
    ["daemon", "status"],
    ["daemon", "start"],
  ])
    expect((await fleet.ok(command)).stderr).toContain(skew);
  expect((await fleet.json(["doctor"])).checks[0]).toMatchObject({
    name: "version",
    status: "warn",
    detail: skew,
  });
  await inTerminal(fleet, ["tui"]).shows(new RegExp(skew));
  // The old daemon loads its cron library only now.
  await fleet.ok(["schedule", "add", "yearly", "--cron", "0 0 1 1 *", "--", "true"]);
  const underOld = await start(queuedBefore);
  const queuedAcross = await dispatchQueued();

  fleet.daemon = await fleet.json(["daemon", "restart"]);
  expect(fleet.daemon.version).toBe(NEXT);
  const underNew = await start(queuedAcross);
  await oldDashboard.shows(/open the dashboard again/);
  expect((await oldServer.raw("list_runs")).content[1].text).toContain("restart this MCP server");

  fs.writeFileSync(`${prefix}/go`, "");
  for (const { id, pid } of [...open, ...underOld, ...underNew])
    expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", attempt: 1, pid });
  await expectAllSurfaces(fleet, NEXT);
});

test("a git URL installs as a project's dependency", { timeout: 10 * MINUTES }, async () => {
  const [clone, fleet] = [await cloneTree(), new Fleet()];
  fs.writeFileSync(fleet.file("package.json"), "{}");
  await npm(fleet.dir, "install", `git+file://${clone}`);
  fs.rmSync(clone, { recursive: true });
  fleet.launcher = fleet.file("node_modules/.bin/warden");
  await fleet.start();
  await expectAllSurfaces(fleet, MANIFEST.version);
});
