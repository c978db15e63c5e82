import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import {
  Fleet,
  fingerprint,
  installCopy,
  processesUnder,
  readProc,
  signal,
  startFleet,
  until,
  writeScript,
} from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

const DRILL_MS = 240_000;

/** The drill's folder goes in one of the test's own, so that whatever it leaves can be seen. */
function startDrill(fleet, args = [], env = {}) {
  const tmp = fleet.file("it's tmp");
  fs.mkdirSync(tmp, { recursive: true });
  const drill = fleet.spawn(["drill", ...args], { env: { TMPDIR: tmp, ...env } });
  const leftovers = () => [
    // Node keeps this cache for any command.
    ...fs.readdirSync(tmp).filter((name) => name !== "node-compile-cache"),
    ...processesUnder(tmp).map((pid) => readProc(pid, "cmdline")),
  ];
  return { drill, tmp, leftovers };
}

const statusesOf = (stdout) => JSON.parse(stdout).steps.map(({ name, status }) => `${name}: ${status}`);

test("the drill passes from an installed package, and no variable, config or service leads it to the real fleet", {
  timeout: DRILL_MS,
}, async () => {
  const fleet = await startFleet();
  const run = await fleet.running(await fleet.sh("sleep 600"));
  let connections = 0;
  const trap = net.createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await new Promise((resolve) => trap.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void trap.close());
  const address = `127.0.0.1:${trap.address().port}`;
  fleet.configure({ notify: { webhook: `http://${address}` }, max_concurrent: 1, misspelt: true });
  writeScript(fleet.file("bin", "systemctl"), `touch ${fleet.file("systemctl-was-used")}`);
  const { files } = await fleet.json(["service", "install", "--print"]);
  for (const file of files) {
    fs.mkdirSync(path.dirname(file.path), { recursive: true });
    fs.writeFileSync(file.path, file.content);
  }
  installCopy(fleet);
  const stateOf = async () => [fingerprint(fleet.home), await fleet.get("/api/v1/feed")];
  const before = await stateOf();

  const { drill, leftovers } = startDrill(fleet, ["--json", "--data-dir", fleet.data], {
    WARDEN_URL: `http://${address}`,
    WARDEN_ADDR: address,
    WARDEN_STORE_URL: `postgres://${address}/warden`,
    WARDEN_RUNTIME: "nonesuch",
    XDG_CONFIG_HOME: path.join(fleet.home, ".config"),
  });
  const { code, stdout, stderr } = await drill.done;
  expect(code, stdout + stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ passed: true, interrupted: false });
  expect(statusesOf(stdout)).toEqual([
    "start runs: passed",
    "kill the daemon: passed",
    "wedge tmux: passed",
    "wrong tmux: passed",
    "damage the store: passed",
    "repair the store: passed",
    "finish runs: passed",
    "clean up: passed",
  ]);
  expect(leftovers()).toEqual([]);
  expect([connections, fs.existsSync(fleet.file("systemctl-was-used"))]).toEqual([0, false]);
  expect(await stateOf()).toEqual(before);
  expect((await fleet.get("/api/v1/runs")).runs).toMatchObject([{ state: "running", pid: run.pid }]);
  expect((await fleet.get("/api/v1/daemon")).pid).toBe(fleet.daemon.pid);
});

test.each([
  [
    "wrong tmux",
    /\(await table\.executable\(found\.pid\)\)\.pinned/,
    "locateBinary(this.options)",
    /wrong build/,
  ],
  ["damage the store", /text\d*\.endsWith\(suffixFor\(.*\)\);/, "true;", /exited with 0, and not 5/],
])(
  "the drill fails at %j once that protection is taken out",
  { timeout: DRILL_MS },
  async (step, code, broken, why) => {
    const fleet = new Fleet();
    const bundle = path.join(installCopy(fleet), "apps/cli/dist");
    const files = fs.readdirSync(bundle).map((name) => path.join(bundle, name));
    const holders = files.filter((file) => file.endsWith(".js") && code.test(fs.readFileSync(file, "utf8")));
    expect(holders).not.toEqual([]);
    for (const file of holders) fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(code, broken));

    const { drill, leftovers } = startDrill(fleet, ["--json"]);
    const result = await drill.done;
    const { passed, steps } = JSON.parse(result.stdout);
    expect([result.code, passed]).toEqual([1, false]);
    expect(steps.filter(({ status }) => status === "failed")).toMatchObject([
      { name: step, detail: expect.stringMatching(why) },
    ]);
    expect(statusesOf(result.stdout).slice(-2)).toEqual(["finish runs: skipped", "clean up: passed"]);
    expect(leftovers()).toEqual([]);
  },
);

test("Ctrl-C leaves nothing, even while tmux is wedged", { timeout: DRILL_MS }, async () => {
  const { drill, tmp, leftovers } = startDrill(new Fleet());
  const isStoppedServer = (pid) => /\(tmux: server\) T/.test(readProc(pid, "stat"));
  await until("tmux is wedged", () => processesUnder(tmp).some(isStoppedServer), DRILL_MS);
  signal(drill.child.pid, "SIGINT");
  signal(drill.child.pid, "SIGINT");
  const { code, stdout } = await drill.done;
  expect(code).toBe(130);
  expect(stdout).toMatch(/passed +kill the daemon[\s\S]*skipped +finish runs.*\npassed +clean up/);
  expect(leftovers()).toEqual([]);
});

test("a drill whose command is killed still cleans up", { timeout: DRILL_MS }, async () => {
  const { drill, leftovers } = startDrill(new Fleet());
  await until("its runs are going", () => drill.stdout.includes("start runs"), DRILL_MS);
  signal(drill.child.pid, "SIGKILL");
  await until("nothing is left", () => leftovers().length === 0);
  expect((await drill.done).stdout).not.toContain("the drill passed");
});
