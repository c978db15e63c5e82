import fs from "node:fs";
import path from "node:path";
import { inTerminal, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withRepo, write } from "../work/support.ts";
import { awaiting, nothingIsHeld, stayIn } from "./support.ts";

/** What `exec` and `shell` must do alike on every runtime of the daemon's machine. */
export function visitSuite(runtime, provide = () => ({})) {
  const isSandboxed = runtime !== "local";
  const start = (files) => withRepo(files, { config: { ...provide().config, runtime } });

  test(`exec on ${runtime} passes streams and signals, and holds the workspace through a check, the run's end and a crash`, async () => {
    const { fleet, repo, start: run, show } = await start({ ".gitignore": "out/\n" });
    write(repo, { ".git/hooks/pre-commit": "#!/bin/sh\necho spoilt >> a.txt\n" }, 0o755);
    const id = await run(`echo "$WARDEN_PORT" > port.txt; echo ready; ${awaiting("go")}`, {
      env: { WORD: "given" },
      check: 'test "$(cat port.txt)" = "$WARDEN_PORT" && touch litter',
    });
    await until("it is ready", async () => (await fleet.logs(id)).includes("ready"));
    const { port } = await fleet.running(id);

    const script = 'cat; echo "$WORD $WARDEN_PORT $MINE"; cat port.txt; echo said >&2; exit 7';
    const input = Buffer.from([0, 255, 13, 10]);
    const result = await fleet.expect(7, ["exec", id, "--", "sh", "-c", script], {
      input,
      env: { MINE: "x" },
    });
    expect(result.bytes).toEqual(Buffer.concat([input, Buffer.from(`given ${port} \n${port}\n`)]));
    expect(result.stderr).toBe("said\n");
    const sees = await fleet.spawn(["exec", id, "--", "test", "-e", repo]).done;
    expect(sees.code).toBe(isSandboxed ? 1 : 0);
    await fleet.expect(127, ["exec", id, "--", "no-such-program"]);
    const tidy = "trap 'exit 9' TERM; echo in; while :; do sleep 0.1; done";
    const stopped = fleet.spawn(["exec", id, "--", "sh", "-c", tidy]);
    await until("it has begun", () => stopped.stdout === "in\n");
    stopped.child.kill("SIGTERM");
    expect((await stopped.done).code).toBe(9);

    const serve =
      'http.createServer((q, r) => q.pipe(r)).listen(process.env.WARDEN_PORT, "127.0.0.1", () => console.log("up"))';
    const serving = fleet.spawn(["exec", id, "--", "node", "-e", serve]);
    const url = `http://127.0.0.${isSandboxed ? 2 : 1}:${port}`;
    await until("it serves", () => (isSandboxed ? serving.stderr.includes(url) : serving.stdout === "up\n"));
    const bodies = ["one", "two".repeat(100_000)];
    const replies = bodies.map(async (body) => (await fetch(url, { method: "POST", body })).text());
    expect(await Promise.all(replies)).toEqual(bodies);
    serving.child.kill("SIGTERM");
    await serving.done;

    const late = 'echo late > late.txt; mkdir out; echo note > out/note; cat a.txt; ls; touch "$HOME/mine"';
    const staying = await stayIn(fleet, id, late);
    await fleet.ok(["exec", id, "--", "touch", "go"]);
    const closed = await fleet.closed(id);
    expect(closed).toMatchObject({ state: "succeeded", check: { status: "passed" } });
    await fleet.crash();
    await fleet.start();
    await fleet.check("leaks", "ok");

    const left = await staying.goOn();
    expect(left).toMatchObject({ code: 0, stdout: "in\noriginal\na.txt\nlate.txt\nout\nport.txt\n" });
    expect(left.stderr).toContain(`saved what you changed on ${closed.git.branch}`);
    expect(fleet.git(repo, "diff", "--name-only", closed.git.head, closed.git.branch)).toBe("late.txt");
    expect(fleet.git(repo, "rev-parse", `${closed.git.branch}^`)).toBe(closed.git.head);
    expect(show(`${closed.git.branch}:late.txt`)).toBe("late");
    expect((await fleet.ok(["files", id, "out/note"])).stdout).toBe("note\n");
    await nothingIsHeld(fleet);
    expect((await fleet.show(id)).git.workspace).toBeNull();
  });

  test(`on ${runtime}, a look at a closed run changes nothing, and a shell's work outlasts Ctrl-C and its terminal`, async () => {
    const { fleet, repo, ran, show } = await start({ ".gitignore": "out/\n" });
    const setup = "mkdir -p out; echo $WARDEN_PORT > out/port; echo setting up; echo again >> lock";
    await fleet.ok(["project", "add", "app", repo, "--setup", setup]);
    const { id, git } = await ran("echo work > b.txt; echo kept > out/kept", {
      project: "app",
      check: "true",
    });
    const read = async () => [
      await fleet.get(`/api/v1/changes/${id}`),
      await fleet.get("/api/v1/runs?all=true"),
    ];
    const before = await read();
    const look = 'cat b.txt out/kept .git/HEAD; test "$(cat out/port)" = "$WARDEN_PORT"';
    const looked = await fleet.ok(["exec", id, "--", "sh", "-c", look]);
    expect(looked.stdout).toBe(`work\nkept\nref: refs/heads/${git.branch}\n`);
    expect(looked.stderr).toMatch(/^warden: setting up a new workspace: .*\nsetting up\n$/);
    expect(await read()).toEqual(before);
    expect(fleet.git(repo, "for-each-ref", "refs/warden")).toBe("");

    const terminal = inTerminal(fleet, ["shell", id], { env: { SHELL: "/bin/sh" }, width: 200 });
    await terminal.shows(/[$#]$/);
    terminal.type("echo typed > c.txt; sh -c 'echo $((6 * 7)); exec sleep 600'", "Enter");
    await terminal.shows(/^42$/m);
    terminal.type("C-c");
    await terminal.shows(/^42$[\s\S]*[$#]$/m);
    // A second visit joins the first one's workspace.
    expect((await fleet.ok(["exec", id, "--", "cat", "c.txt"])).stdout).toBe("typed\n");
    terminal.tmux("kill-server");
    await nothingIsHeld(fleet);
    expect(show(`${git.branch}:c.txt`)).toBe("typed");
    expect(await fleet.get(`/api/v1/changes/${id}`)).toMatchObject({ runs: [id], check: null, commits: 2 });
    await fleet.check("leaks", "ok");

    if (!isSandboxed) return;
    const planted = `printf '[core]\\nfsmonitor = touch ${fleet.file("ran")}\\n' >> .git/config; echo more > d.txt`;
    await fleet.ok(["exec", id, "--", "sh", "-c", planted]);
    expect(show(`${git.branch}:d.txt`)).toBe("more");
    expect(fs.existsSync(path.join(fleet.dir, "ran"))).toBe(false);
  });
}
