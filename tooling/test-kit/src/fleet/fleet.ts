import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { locateDataDir } from "../../../../packages/base/src/data-dir.ts";
import { lines, read } from "../files.ts";
import { killProcessesUnder, processesUnder, signal, untilGone } from "../processes.ts";
import { scratchDir } from "../scratch.ts";
import { until } from "../until.ts";
import { removeCgroups } from "./cgroups.ts";

export const LAUNCHER = fileURLToPath(new URL("../../../../apps/cli/bin/warden.js", import.meta.url));

export async function startFleet(options) {
  const fleet = new Fleet(options);
  await fleet.start();
  return fleet;
}

/** A throwaway installation of the built product, with its own data directory, HOME and tmux. It ends with its test. */
export class Fleet {
  dir = scratchDir();
  home = this.file("home");
  daemon = null;
  /** What each command is run under. */
  prefix = [];
  launcher = LAUNCHER;

  /** How long `when` waits, if not as long as `until` does. */
  patienceMs?: number;

  constructor({ config = {}, dataName = "data" } = {}) {
    this.data = this.file(dataName);
    const { root, sockets } = locateDataDir(this.data);
    onTestFinished(async () => {
      await killProcessesUnder(this.dir);
      await removeCgroups(this.data);
      if (sockets !== root) fs.rmSync(sockets, { recursive: true, force: true });
    });
    this.env = {
      PATH: [this.file("bin"), path.dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin"].join(
        ":",
      ),
      HOME: this.home,
      LANG: "C.UTF-8",
      TERM: "xterm-256color",
      WARDEN_DATA_DIR: this.data,
    };
    fs.mkdirSync(this.home);
    fs.mkdirSync(this.data, { recursive: true, mode: 0o700 });
    this.configure(config);
  }

  file(...names) {
    return path.join(this.dir, ...names);
  }

  inData(...names) {
    return path.join(this.data, ...names);
  }

  touch(name) {
    fs.writeFileSync(this.file(name), "");
  }

  /** A busy test machine must not look like a wedged tmux, so the deadline is long unless a test sets it. */
  configure(config) {
    const settings = {
      addr: "127.0.0.1:0",
      autostart: false,
      ...config,
      tmux: { timeout: "30s", ...config.tmux },
    };
    fs.writeFileSync(this.inData("config.yaml"), JSON.stringify(settings), { mode: 0o600 });
  }

  /** `stdout` and `stderr` grow while it runs; `done` resolves to them and the exit code. A null `input` stays open. */
  spawn(args, { env, input = "", cwd = this.dir, prefix = this.prefix } = {}) {
    const [program, ...rest] = [...prefix, process.execPath, this.launcher, ...args];
    const child = spawn(program, rest, { cwd, env: { ...this.env, ...env } });
    const chunks = [];
    const running = { child, stdout: "", stderr: "" };
    child.stdout.on("data", (chunk) => {
      chunks.push(chunk);
      running.stdout += chunk;
    });
    child.stderr.setEncoding("utf8").on("data", (chunk) => {
      running.stderr += chunk;
    });
    child.stdin.on("error", () => {});
    if (input !== null) child.stdin.end(input);
    running.done = new Promise((resolve) => child.on("close", resolve)).then((code) => {
      const bytes = Buffer.concat(chunks);
      return { code, bytes, stdout: bytes.toString(), stderr: running.stderr };
    });
    return running;
  }

  async expect(code, args, options) {
    const result = await this.spawn(args, options).done;
    expect(result.code, `warden ${args.join(" ").slice(0, 200)}\n${result.stderr}`).toBe(code);
    return result;
  }

  ok(args, options) {
    return this.expect(0, args, options);
  }

  async json([command, ...args], code = 0, options = {}) {
    const hasCommand = args.includes("--");
    const all = hasCommand ? [command, "--json", ...args] : [command, ...args, "--json"];
    return JSON.parse((await this.expect(code, all, options)).stdout);
  }

  async start(env) {
    this.daemon = await this.json(["daemon", "start"], 0, { env });
  }

  stop() {
    return this.ok(["daemon", "stop"]);
  }

  async crash() {
    signal(this.daemon.pid, "SIGKILL");
    await untilGone(this.daemon.pid);
  }

  /** Everything dies with no last word, and the daemon starts again. `whileOff` comes in between. */
  async reboot(whileOff = (): void => {}) {
    // tmux wakes a stopped pane, so it is stopped first and dies last.
    const { server_pid } = (await this.health()).tmux;
    signal(server_pid, "SIGSTOP");
    for (const name of ["SIGSTOP", "SIGKILL"]) {
      for (const pid of processesUnder(this.dir)) if (pid !== server_pid) signal(pid, name);
    }
    await killProcessesUnder(this.dir);
    whileOff();
    await this.start();
  }

  api(route, { body, headers, ...init } = {}) {
    return fetch(new URL(route, this.daemon.url), {
      method: body === undefined ? "GET" : "POST",
      body: typeof body === "object" ? JSON.stringify(body) : body,
      // A test that blocks on a synchronous call would go on to use a connection that the daemon has closed meanwhile.
      headers: {
        authorization: `Bearer ${read(this.inData("token")).trim()}`,
        connection: "close",
        ...headers,
      },
      ...init,
    });
  }

  async get(route) {
    return (await this.api(route)).json();
  }

  /** Dispatches through the API, which is quicker than a CLI call, and returns the id. */
  async post(body) {
    const cwd = body.repo || body.project ? {} : { cwd: this.dir };
    const reply = await this.api("/api/v1/runs", { body: { ...cwd, ...body } });
    const run = await reply.json();
    expect(reply.status, run.error).toBe(201);
    return run.id;
  }

  sh(script, body = {}) {
    return this.post({ command: ["sh", "-c", script], ...body });
  }

  async batch(bodies) {
    const input = bodies.map((body) => `${JSON.stringify(body)}\n`).join("");
    return (await this.json(["run", "--batch", "-"], 0, { input })).runs;
  }

  show(id) {
    return this.get(`/api/v1/runs/${encodeURIComponent(id)}`);
  }

  async logs(id) {
    return (await this.api(`/api/v1/runs/${id}/logs`)).text();
  }

  async events(id) {
    return (await this.get(`/api/v1/runs/${id}/events`)).events;
  }

  when(id, what, holds) {
    return until(
      `run ${id} ${what}`,
      async () => {
        const run = await this.show(id);
        return holds(run) && run;
      },
      this.patienceMs,
    );
  }

  running(id) {
    return this.when(id, "is running", ({ state }) => state === "running");
  }

  closed(id) {
    return this.when(id, "is closed", ({ ended_at }) => ended_at);
  }

  health() {
    return this.get("/api/v1/health");
  }

  /** Waits until the named health check has that status, and returns it. */
  check(name, status) {
    return until(`the check "${name}" is ${status}`, async () =>
      (await this.health()).checks.find((check) => check.name === name && check.status === status),
    );
  }

  /** Runs a command on the daemon's tmux server. */
  async tmux(...args) {
    const { binary, socket } = (await this.health()).tmux;
    return execFileSync(binary, ["-N", "-S", socket, ...args], { env: this.env, encoding: "utf8" });
  }

  /** The sessions of the panes other than the sentinel. */
  async panes() {
    const sessions = lines(await this.tmux("list-panes", "-a", "-F", "#{session_name}"));
    return sessions.filter((name) => name !== "warden-sentinel");
  }

  git(repo, ...args) {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    return execFileSync("git", ["-C", repo, ...identity, ...args], {
      env: this.env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  }

  /** A repository with one commit, in which a.txt says "original". */
  repo(name = "repo") {
    const repo = this.file(name);
    fs.mkdirSync(repo);
    fs.writeFileSync(path.join(repo, "a.txt"), "original\n");
    this.git(repo, "init", "-b", "main");
    this.git(repo, "add", ".");
    this.git(repo, "commit", "-m", "Start");
    return repo;
  }
}
