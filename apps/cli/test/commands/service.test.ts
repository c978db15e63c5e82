import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Fleet, isAlive, lines, read, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";
import { standInForSystemd } from "./stand-in-for-systemd.ts";

const ODD = `my data 100%h $HOME \${USER} "q" it's <a&b> [x]\\y`;
const KEY = `sk-"a" $HOME \`id\` it's \\n`;

function withManager(options) {
  const fleet = new Fleet(options);
  standInForSystemd(fleet);
  const units = path.join(fleet.home, ".config/systemd/user");
  return { fleet, units, calls: () => lines(read(fleet.file("calls"))) };
}

test("the service takes over from a running daemon, carries its keys, and comes and goes under a live run", async () => {
  const { fleet, units, calls } = withManager({ dataName: ODD });
  await fleet.start();
  const run = await fleet.running(await fleet.sh("sleep 300"));
  const shown = await fleet.ok(["service", "install", "--print"], { env: { ANTHROPIC_API_KEY: KEY } });
  expect([fs.existsSync(units), calls(), shown.stdout.includes("sk-")]).toEqual([false, [], false]);

  const installed = await fleet.json(["service", "install"], 0, { env: { ANTHROPIC_API_KEY: KEY } });
  expect(installed).toMatchObject({
    copied: ["ANTHROPIC_API_KEY"],
    daemon: { pid: Number(read(fleet.file("pid"))) },
  });
  expect(calls()).toContain("--user enable warden.service warden-doctor.timer");
  expect(fs.statSync(installed.environment_file).mode & 0o777).toBe(0o600);
  for (const file of installed.files) expect(shown.stdout).toContain(read(file));

  fleet.daemon = await fleet.json(["daemon", "restart"]);
  expect(fleet.daemon.pid).toBe(Number(read(fleet.file("pid"))));
  expect(await fleet.logs((await fleet.closed(await fleet.sh('printf %s "$ANTHROPIC_API_KEY"'))).id)).toBe(
    KEY,
  );

  const other = await fleet.json(["service", "install", "--print", "--data-dir", fleet.file("other")]);
  expect(other.name).toMatch(/^warden-\w+$/);
  await fleet.ok(["service", "uninstall", "--print"]);
  expect(fs.readdirSync(units)).toHaveLength(3);
  await fleet.ok(["service", "uninstall"]);
  expect([fs.readdirSync(units), isAlive(fleet.daemon.pid), isAlive(run.pid)]).toEqual([[], false, true]);
  expect(read(installed.environment_file)).toContain("ANTHROPIC_API_KEY");
  expect((await fleet.ok(["service", "uninstall"])).stdout).toContain("no service is installed");
});

test("systemd reads the units as they are meant, whatever is in the paths", async () => {
  const { fleet } = withManager({ dataName: ODD });
  const PATH = `${fleet.env.PATH}:/opt/my tools/50%h/$x`;
  const { files } = await fleet.json(["service", "install", "--print"], 0, { env: { PATH: `${PATH}:.:` } });
  const units = files.map(({ path: file, content }) => {
    fs.writeFileSync(fleet.file(path.basename(file)), content);
    return fleet.file(path.basename(file));
  });
  const env = { ...fleet.env, XDG_RUNTIME_DIR: fleet.home };
  const verify = (more) =>
    spawnSync("systemd-analyze", ["--user", "verify", ...units], {
      env: { ...env, ...more },
      encoding: "utf8",
    });
  const { status, stderr } = verify();
  expect([status, lines(stderr).filter((line) => line.includes("warden"))]).toEqual([0, []]);

  // At this level it prints each unit as it has parsed it.
  const parsed = lines(verify({ SYSTEMD_LOG_LEVEL: "debug" }).stdout).map((line) => line.trim());
  const values = (key) =>
    parsed.filter((line) => line.startsWith(`${key}: `)).map((line) => line.slice(key.length + 2));
  const inShell = (script) => execFileSync("sh", ["-c", script], { encoding: "utf8" });
  expect(values("KillMode")).toContain("process");
  expect(values("Environment")).toEqual(Array(2).fill(`PATH=${[...new Set(PATH.split(":"))].join(":")}`));
  expect(values("EnvironmentFile")[0].replace(/\\(.)/g, "$1")).toBe(`-${fleet.inData("service.env")}`);
  // It turns $$ into $ only when it runs the command.
  const commands = values("Command Line").map((line) => lines(inShell(`printf '%s\\n' ${line}`)).slice(2));
  const data = fleet.data.split("$").join("$$");
  expect(commands).toEqual([
    ["daemon", "--data-dir", data],
    ["doctor", "--notify", "--data-dir", data],
  ]);
});

test("the launchd agents are plists that keep runs alive and load the keys", async () => {
  const { fleet, calls } = withManager({ dataName: ODD });
  writeScript(fleet.file("bin/launchctl"), 'echo "$*" >>"$TEST_DIR/calls"');
  const manager = ["--manager", "launchd"];
  const { files } = await fleet.json(["service", "install", ...manager], 0, { env: { OPENAI_API_KEY: KEY } });
  const toJson = "import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))";
  const [daemon, doctor] = files.map((file) =>
    JSON.parse(execFileSync("python3", ["-c", toJson, file], { encoding: "utf8" })),
  );

  expect(daemon).toMatchObject({ AbandonProcessGroup: true, KeepAlive: { SuccessfulExit: false } });
  expect(daemon.ProgramArguments.slice(-3)).toEqual(["daemon", "--data-dir", fleet.data]);
  expect(doctor).toMatchObject({
    StartInterval: 300,
    ProgramArguments: expect.arrayContaining(["--notify"]),
  });
  const [shell, ...loader] = daemon.ProgramArguments.slice(0, 4);
  expect(
    execFileSync(shell, [...loader, "printenv", "OPENAI_API_KEY"], {
      env: daemon.EnvironmentVariables,
      encoding: "utf8",
    }),
  ).toBe(`${KEY}\n`);
  for (const file of files) expect(calls()).toContain(`bootstrap gui/${process.getuid()} ${file}`);
  await fleet.ok(["service", "uninstall", ...manager]);
  expect(files.filter((file) => fs.existsSync(file))).toEqual([]);
});

test("an installation that fails leaves nothing, and gives back the daemon that it stopped", async () => {
  const { fleet, units } = withManager();
  await fleet.start();
  const env = { ANTHROPIC_API_KEY: KEY };
  const file = fleet.inData("service.env");
  const left = () => [fs.existsSync(path.dirname(units)), fs.existsSync(file) && read(file)];

  fleet.configure({ agents: { x: { harness: "nonesuch" } } });
  expect((await fleet.expect(2, ["service", "install"], { env })).stderr).toContain("nonesuch");
  fleet.configure({});
  fs.writeFileSync(file, "WARDEN_ADDR=nonsense");
  expect((await fleet.expect(2, ["service", "install"], { env })).stderr).toContain("WARDEN_ADDR");
  expect([...left(), isAlive(fleet.daemon.pid)]).toEqual([false, "WARDEN_ADDR=nonsense", true]);
  fs.rmSync(file);

  writeScript(fleet.file("bin/systemctl"), "echo Failed to connect to bus >&2; exit 1");
  expect((await fleet.expect(1, ["service", "install"], { env })).stderr).toMatch(
    /connect to bus\nnext step: .*warden daemon start/,
  );
  expect([...left(), isAlive(fleet.daemon.pid)]).toEqual([false, false, true]);

  // This manager's daemon has always ended already.
  writeScript(fleet.file("bin/systemctl"), "echo 0");
  const { stderr } = await fleet.expect(1, ["service", "install"], { env });
  fleet.daemon = await fleet.json(["daemon", "status"]);
  expect(stderr).toContain(`started the daemon again (pid ${fleet.daemon.pid})`);
  expect(stderr).toContain("journalctl --user -u warden");
  expect(left()).toEqual([false, false]);
});
