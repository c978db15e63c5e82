import fs from "node:fs";
import path from "node:path";
import { harnessBin, signal, startFleet, startInteractive, until, withTerminals } from "@warden/test-kit";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkpoint } from "./suite.ts";

/** The pinned harnesses, and the Node that runs the tests. */
export const testPrograms = () => [path.dirname(harnessBin()), process.execPath];

const callDaemon = (route, body) => `node -e '
  const { WARDEN_URL, WARDEN_TOKEN } = process.env;
  const options = { socketPath: WARDEN_URL.slice(WARDEN_URL.indexOf("/warden")), path: "/api/v1/${route}", method: "POST" };
  http.request({ ...options, headers: { authorization: "Bearer " + WARDEN_TOKEN } }, (reply) => {
    console.log(reply.resume().statusCode);
  }).end(${JSON.stringify(JSON.stringify(body))});'`;

/** What the sandboxes on the daemon's own machine must do alike. `provide` is as for `runtimeSuite`. */
export function confinementSuite(runtime, provide) {
  describe(`the sandbox of ${runtime}`, () => {
    test("has only what it was given, whatever is mounted, and so have its children", async () => {
      const { config, host } = await provide();
      const fleet = await startFleet({ config });
      const repo = fleet.repo();
      fs.chmodSync(fleet.dir, 0o755);
      for (const file of [fleet.file("shared.txt"), path.join(fleet.home, "private.txt")])
        fs.writeFileSync(file, "text");
      await fleet.stop();
      const read_only = [...config.sandbox.read_only, fleet.dir];
      fleet.configure({ ...config, runtime, sandbox: { ...config.sandbox, read_only } });
      await fleet.start({ OF_DAEMON: "private", GITHUB_TOKEN: "private", ANTHROPIC_API_KEY: "private" });
      await fleet.ok(["project", "add", "boxed", repo, "--setup", 'echo "$HOME" > ~/set-up']);

      const server = await checkpoint(host);
      server.open();
      const child = { command: ["sh", "-c", "echo $GIVEN"], name: "child" };
      const script = `cat ${fleet.file("shared.txt")}; echo; cat ~/set-up; pwd; echo $GIVEN; env | grep -c private
        find ${fleet.data} ${fleet.home} -mindepth 1 2>/dev/null
        for folder in / /usr ${fleet.dir} /tmp ~ .; do touch $folder/new 2>/dev/null && echo "wrote $folder"; done
        grep CapEff /proc/self/status; test $(id -u) != 0 && test ! -e /proc/${fleet.daemon.pid}/cmdline && echo apart
        ${server.command} 2>/dev/null || echo offline
        ${callDaemon("runs", { ...child, network: "open" })}; ${callDaemon("runs", { ...child, runtime: "local" })}
        ${callDaemon("runs", child)}; echo end; until [ -e go ]; do sleep 0.1; done`;
      // Were it to reach git on the host, no workspace could be made.
      const env = { GIVEN: "given", GIT_CONFIG_COUNT: "wrong" };
      const { id, git } = await fleet.running(
        await fleet.sh(script, { project: "boxed", network: "none", env }),
      );
      await until("it has dispatched", async () => /^end$/m.test(await fleet.logs(id)));
      expect((await fleet.logs(id)).trim().split("\n")).toEqual([
        ...[
          "text",
          "/warden/home",
          "/workspace",
          "given",
          "0",
          "wrote /tmp",
          "wrote /warden/home",
          "wrote .",
        ],
        ...["CapEff:\t0000000000000000", "apart", "offline", "403", "403", "201", "end"],
      ]);
      expect(await fleet.closed("child")).toMatchObject({ runtime, network: "none", parent_id: id });
      expect(await fleet.logs("child")).toBe("given\n");
      fs.writeFileSync(path.join(git.workspace, "go"), "");
      expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", sandboxed: true });
    });

    test("runs a program that is mounted deep in /tmp", async () => {
      const { config } = await provide();
      const top = fs.mkdtempSync("/tmp/warden-tools-");
      onTestFinished(() => fs.rmSync(top, { recursive: true }));
      const tools = path.join(top, "deep/tools");
      fs.mkdirSync(tools, { recursive: true, mode: 0o755 });
      fs.writeFileSync(path.join(tools, "greet"), "#!/bin/sh\necho hello\n", { mode: 0o755 });
      const read_only = [...config.sandbox.read_only, tools];
      const fleet = await startFleet({ config: { ...config, sandbox: { ...config.sandbox, read_only } } });
      const run = await fleet.closed(await fleet.sh(`${tools}/greet`, { runtime, repo: fleet.repo() }));
      expect([await fleet.logs(run.id), run.state]).toEqual(["hello\n", "succeeded"]);
    });

    test("shares its /tmp with a visit and not with the check, and keeps the worktrees that a visit outlasts it in", async () => {
      const { config } = await provide();
      const fleet = await startFleet({ config });
      const repo = fleet.repo();
      const each = (step) => `for place in /tmp/one ~/two; do ${step}; done`;
      const script = `${each("git worktree add -q --detach $place; basename $place > $place/loose.txt")}
        echo ready; until [ -e /tmp/entered ]; do sleep 0.1; done`;
      const id = await fleet.sh(script, { runtime, repo, check: "test ! -e /tmp/one" });
      await until("it is ready", async () => (await fleet.logs(id)).includes("ready"));
      const byHand = `touch /tmp/entered; until [ -e /tmp/leave ]; do sleep 0.1; done
        ${each("echo visit >> $place/loose.txt")}`;
      const visit = fleet.ok(["exec", id, "--", "sh", "-c", byHand]);
      expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", warnings: [] });

      fs.writeFileSync(fleet.inData("workspaces", `${id}.outside/tmp/leave`), "");
      await visit;
      for (const name of ["one", "two"])
        expect(fleet.git(repo, "show", `refs/warden/kept/${id}/worktree/${name}:loose.txt`)).toBe(
          `${name}\nvisit`,
        );
      expect(fs.readdirSync(fleet.inData("workspaces"))).toEqual([]);
    });

    test("saves its worktrees and clears its folders, though they have trees deeper than a path can name", async () => {
      const { config } = await provide();
      const fleet = await startFleet({ config });
      const repo = fleet.repo();
      // Each pass wraps the tree in one more folder, so no command has to name its depth.
      const dig = `mkdir tree; for pass in $(seq 20); do mkdir new; mv tree new/${"d".repeat(250)}; mv new tree; done`;
      const script = `set -e; for place in /tmp ~; do
        git worktree add -q --detach $place/one; echo $place > $place/one/loose.txt; (cd $place; ${dig}); done`;
      const run = await fleet.closed(await fleet.sh(script, { runtime, repo }));
      expect(run, run.detail).toMatchObject({ state: "succeeded", git: { kept: { refs: 2 } } });
      expect(fs.readdirSync(fleet.inData("workspaces"))).toEqual([]);
      expect(fs.existsSync(fleet.inData("runs", run.id, "home"))).toBe(false);
    });

    test("keeps a home whose worktree cannot be taken out, until `deliver` has saved it", async () => {
      const { config } = await provide();
      const fleet = await startFleet({ config });
      const repo = fleet.repo();
      const script = `git worktree add -q --detach ~/one; echo loose > ~/one/loose.txt
        echo ready; until [ -e go ]; do sleep 0.1; done; rm go`;
      const id = await fleet.sh(script, { runtime, repo });
      await until("it is ready", async () => (await fleet.logs(id)).includes("ready"));
      const outside = fleet.inData("workspaces", `${id}.outside`);
      fs.renameSync(outside, `${outside}-aside`);
      fs.writeFileSync(outside, "");
      fs.writeFileSync(fleet.inData("workspaces", id, "go"), "");
      expect(await fleet.closed(id)).toMatchObject({ state: "failed", reason: "delivery_failed" });

      fs.rmSync(outside);
      await fleet.ok(["deliver", "--no-push", id]);
      expect(fleet.git(repo, "show", `refs/warden/kept/${id}/worktree/one:loose.txt`)).toBe("loose");
      expect(fs.readdirSync(fleet.inData("workspaces"))).toEqual([]);
    });

    test("neither sees nor moves a home that lies deep in a folder that it is lent", async () => {
      const { config } = await provide();
      const fleet = await startFleet({ config });
      const cwd = fleet.file("lent");
      const home = path.join(cwd, "users/me");
      fs.mkdirSync(home, { recursive: true });
      fs.writeFileSync(path.join(home, "private.txt"), "");
      for (const folder of [cwd, path.dirname(home)]) fs.chmodSync(folder, 0o777);
      const script = "ls users/me; mv users moved 2>/dev/null; touch users/new";
      const args = ["run", "--runtime", runtime, "--cwd", cwd, "--", "sh", "-c", script];
      const { id } = await fleet.json(args, 0, { env: { HOME: home } });
      expect((await fleet.closed(id)).state).toBe("succeeded");
      expect(await fleet.logs(id)).toBe("");
      expect(fs.readdirSync(path.dirname(home))).toEqual(["me", "new"]);
    });

    test("gives a command a terminal, with its size and its keys", async () => {
      const { config } = await provide();
      const fleet = await startFleet({ config });
      const script = `trap 'echo interrupted' INT; trap 'echo woken' CONT; echo ready
        until [ "$line" = stop ]; do read -r line && stty size; done; exit 7`;
      const run = await startInteractive(fleet, {
        runtime,
        repo: fleet.repo(),
        command: ["sh", "-c", script],
      });
      await run.shows(/ready/);
      await run.keys("C-c");
      await run.shows(/interrupted/);
      await run.keys("C-z");
      await run.shows(/woken/);
      await run.tmux("resize-window", "-x", "91", "-y", "33");
      await until("it has the new size", async () => {
        await run.keys("Enter");
        return /33 91/.test(await run.screen());
      });
      await run.keys("stop", "Enter");
      expect(await fleet.closed(run.id)).toMatchObject({ reason: "exit_code", exit_code: 7 });
    });
  });
}

/** One harness in its own interface: its login goes in, no dialog stops it, and its conversation outlasts its sandbox. */
export function terminalSuite(runtime, provide, agent) {
  test(`${agent} works in a terminal under ${runtime}, and is resumed`, async () => {
    const { config, host } = await provide();
    const { fleet, model, repo } = await withTerminals({ config, host });
    const run = await startInteractive(fleet, { runtime, agent, repo, prompt: "SCRIPT:edit MARK_FIRST" });
    await run.logged("Done.");
    const { pid, permissions, session_id } = await run.is("idle");
    expect(permissions).toBe("all");

    signal(pid, "SIGKILL");
    await fleet.when(run.id, "is interrupted", ({ state }) => state === "interrupted");
    await fleet.ok(["resume", run.id]);
    await fleet.running(run.id);
    await run.send("SCRIPT:hello");
    await run.logged("Hello.");
    expect(model.requests.findLast(({ script }) => script === "hello").raw).toContain("MARK_FIRST");
    await fleet.ok(["finish", run.id]);
    const done = await fleet.closed(run.id);
    expect(done).toMatchObject({ state: "succeeded", session_id, warnings: [] });
    expect(fleet.git(repo, "show", `${done.git.branch}:b.txt`)).toBe("written");
  });
}
