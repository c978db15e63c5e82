import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { gate, REPLY_USD, until, withAgents } from "@warden/test-kit";
import { describe, expect, onTestFinished, test } from "vitest";
import { imagesIn, writeAttachments } from "../agent-options/support.ts";
import { killRunner, LITTER } from "../checks/support.ts";
import { asks, steps } from "../harnesses/support.ts";

/**
 * What every runtime must do alike. It assumes no shared filesystem: a run is held and released over HTTP.
 *
 * `provide` is called once for each test, and gives the daemon's `config`, the `host` address at which a run reaches the
 * test's servers, and `made(fleet)`, which lists what the runtime has left in its engine. It gives `kill(fleet, id)` if
 * the runner is not on this machine. A run needs sh, node, git and Claude Code.
 */
export function runtimeSuite(runtime, provide, options = {}) {
  async function start(scripts = {}, settings = {}) {
    const { config, host = "127.0.0.1", made = () => "", kill = killRunner } = await provide();
    const { fleet, model, repo } = await withAgents({
      host,
      scripts,
      config: { ...config, ...settings, runtime },
    });
    const shown = (run, name) => fleet.git(repo, "show", `${run.git.branch}:${name}`);
    const prints = (id, text) =>
      until(`run ${id} prints ${text}`, async () => (await fleet.logs(id)).includes(text));

    async function expectNothingLeft() {
      await until("its engine has nothing", async () => (await made(fleet)) === "");
      await until("no pane is left", async () => (await fleet.panes()).length === 0);
      for (const folder of ["workspaces", "environments"])
        expect(fs.readdirSync(fleet.inData(folder))).toEqual([]);
      const files = fs.readdirSync(fleet.inData("runs"), { recursive: true });
      expect(files.filter((file) => /^\w+\/(home|attempt-\d+\/(environment|tmp))$/.test(file))).toEqual([]);
      await fleet.check("leaks", "ok");
    }
    return { fleet, model, repo, host, shown, prints, kill, expectNothingLeft };
  }

  /** The sandboxes on this machine have a list of hosts by default. */
  function allowing(...places: { address: string }[]): object {
    return ["bwrap", "docker"].includes(runtime) ? { allow_hosts: places.map(({ address }) => address) } : {};
  }

  describe(`the runtime ${runtime}`, options, () => {
    test("keeps output, exit code and work, and stops a run at a cancel or a timeout", async () => {
      const { fleet, repo, shown, prints, expectNothingLeft } = await start();
      const work = `echo one; echo two >&2; printf '\\377%s' "$WORD"
        echo committed > a.txt; git commit -qam Mine; echo loose > b.txt; exit 3`;
      const failing = await fleet.sh(work, { repo, env: { WORD: "three" } });
      const tidy = "trap 'echo tidied > c.txt; exit' TERM; echo ready; while :; do sleep 1; done";
      const [cancelled, slow] = [
        await fleet.sh(tidy, { repo }),
        await fleet.sh("sleep 600", { repo, timeout: "1s" }),
      ];

      const run = await fleet.closed(failing);
      expect(run).toMatchObject({
        runtime,
        state: "failed",
        reason: "exit_code",
        exit_code: 3,
        git: { commits: 2 },
      });
      const output = await (await fleet.api(`/api/v1/runs/${failing}/logs`)).arrayBuffer();
      expect(Buffer.from(output).toString("latin1")).toBe("one\ntwo\n\xffthree");
      expect([shown(run, "a.txt"), shown(run, "b.txt")]).toEqual(["committed", "loose"]);

      await prints(cancelled, "ready");
      const [stopped] = (await fleet.json(["cancel", cancelled, "--grace", "30s"])).runs;
      expect(stopped).toMatchObject({ state: "cancelled", reason: "operator" });
      expect(shown(stopped, "c.txt")).toBe("tidied");
      expect(await fleet.closed(slow)).toMatchObject({ state: "failed", reason: "timed_out" });
      await expectNothingLeft();
    });

    test("keeps the ignored files that the work wrote, and names those that it drops", async () => {
      const { fleet, repo, expectNothingLeft } = await start();
      const setup = "mkdir -p .venv; echo set-up > .venv/tool; echo set-up > made.log";
      fs.writeFileSync(`${repo}/.gitignore`, "out/\nnode_modules/\n.venv/\n*.log\n");
      fleet.git(repo, "add", ".gitignore");
      fleet.git(repo, "commit", "-m", "Ignore");
      for (const name of ["copied.log", "changed.log"]) fs.writeFileSync(`${repo}/${name}`, "copied\n");
      await fleet.ok(["project", "add", "app", repo, "--setup", setup, "--copy", "*.log"]);
      const script = `mkdir -p out node_modules/dep; echo said > out/report.md; echo dep > node_modules/dep/i.js
        echo more >> changed.log; dd if=/dev/zero of=out/huge bs=1M count=0 seek=101`;
      const run = await fleet.closed(await fleet.sh(script, { project: "app" }));
      expect(run).toMatchObject({ state: "succeeded", git: { commits: 0, kept: { files: 2, dropped: 2 } } });
      expect(await fleet.json(["files", run.id])).toEqual({
        files: [
          { path: "changed.log", size: 12 },
          { path: "out/report.md", size: 5 },
        ],
        dropped: [
          { path: "node_modules/", why: "a folder of dependencies or caches" },
          { path: "out/huge", why: expect.stringContaining("past the limit of 100 MiB") },
        ],
      });

      const { id } = await fleet.json(["continue", run.id, "--", "sh", "-c", "echo again >> out/report.md"]);
      await fleet.closed(id);
      expect((await fleet.ok(["files", id, "out/report.md"])).stdout).toBe("said\nagain\n");
      await expectNothingLeft();
    });

    test("keeps what is not committed in a worktree, wherever it is, and through a resume", async () => {
      const { fleet, repo, host, kill, expectNothingLeft } = await start();
      const held = await checkpoint(host);
      // A local run's temporary folder is the machine's own, which is no place for a test's files.
      const temporary = runtime === "local" ? fleet.dir : "/tmp";
      const places = `${temporary}/in-tmp ~/deep/in-home .worktrees/in-ignored .cache/in-cache`;
      const script = `set -e
        if [ -e .gitignore ]; then for place in ${places}; do echo second >> $place/loose.txt; done; exit; fi
        printf '%s\\n' .worktrees .cache '*.log' > .gitignore; git add .; git commit -qm Ignore
        for place in ${places}; do git worktree add -q --detach $place; basename $place > $place/loose.txt; done
        echo said > ${temporary}/in-tmp/a.log; ${held.command}`;
      const id = await fleet.sh(script, { repo, timeout: "1h", ...allowing(held) });
      await held.reached;
      await fleet.when(id, "is running", ({ state }) => state === "running");
      await kill(fleet, id);
      await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
      await fleet.ok(["resume", id]);

      const run = await fleet.closed(id);
      expect(run, run.detail).toMatchObject({ state: "succeeded", git: { commits: 1, kept: { refs: 4 } } });
      for (const name of ["in-tmp", "in-home", "in-ignored", "in-cache"]) {
        const ref = `refs/warden/kept/${id}/worktree/${name}`;
        expect(fleet.git(repo, "show", `${ref}:loose.txt`)).toBe(`${name}\nsecond`);
        expect(run.warnings.join("\n")).toContain(ref);
      }
      expect(run.warnings.join("\n")).not.toContain("is gone");
      const kept = runtime === "local" ? ".git/outside/in-tmp/a.log" : ".git/outside/tmp/in-tmp/a.log";
      expect((await fleet.json(["files", id])).files).toEqual([{ path: kept, size: 5 }]);
      await expectNothingLeft();
    });

    test("keeps each worktree that was copied, moved or pruned, and none of another repository", async () => {
      const { fleet, repo, expectNothingLeft } = await start();
      // A local run's temporary folders stay where they are, except for the one that it gets from warden.
      const script = `set -e; top=$PWD; t=${runtime === "local" ? "$PWD.outside/tmp" : "/tmp"}; mkdir -p $t
        add() { git worktree add -q --detach $1; echo $2 > $1/loose.txt; }
        add $t/pruned pruned; mv $t/pruned $t/elsewhere; git worktree prune
        add $t/copied early; cp -a $t/copied snapshot; echo late > $t/copied/loose.txt
        add $t/twice moved; cp -a $t/twice $t/backup; echo backup > $t/backup/loose.txt; mv $t/twice $t/moved
        add $t/cut cut; rm $t/cut/.git
        add .git/hidden hidden
        add $t/fix fix; mv $t/fix $t/fixed
        mkdir $t/other; cd $t/other; git init -q repo; cd repo
        git -c user.name=a -c user.email=a@example.invalid commit -q --allow-empty -m Start; add $t/other/fix other
        cp -a $t/other/repo $top/nested; cd $top/nested; rm -r .git/worktrees; add $t/of-nested nested`;
      const run = await fleet.closed(await fleet.sh(script, { repo }));
      expect(run, run.detail).toMatchObject({ state: "succeeded" });
      expect(run.warnings.join("\n")).not.toContain("is gone");

      const prefix = `refs/warden/kept/${run.id}/worktree`;
      const names = fleet.git(repo, "for-each-ref", "--format=%(refname:lstrip=5)", prefix).split("\n");
      const kept = names.map((name) => [name, fleet.git(repo, "show", `${prefix}/${name}:loose.txt`)]);
      expect(Object.fromEntries(kept)).toEqual({
        ...{ pruned: "pruned", copied: "late", snapshot: "early", moved: "moved", backup: "backup" },
        ...{ cut: "cut", hidden: "hidden", fix: "fix" },
      });
      expect((await fleet.json(["files", run.id])).files).toEqual([
        { path: ".git/outside/tmp/of-nested/loose.txt", size: 7 },
      ]);
      await expectNothingLeft();
    });

    test("a run goes on and ends while the daemon is dead, with no gap or repeat in its output", async () => {
      const { fleet, repo, host, shown, prints, expectNothingLeft } = await start();
      const [during, after] = [await checkpoint(host), await checkpoint(host)];
      const script = `echo before; ${during.command}; echo during; echo work > b.txt; ${after.command}; echo after`;
      const id = await fleet.sh(script, { repo, ...allowing(during, after) });
      await prints(id, "before");
      await fleet.crash();
      during.open();
      await after.reached;
      await fleet.start();
      await prints(id, "during");
      expect(await fleet.show(id)).toMatchObject({ state: "running", attempt: 1 });
      expect((await fleet.ok(["diff", id])).stdout).toContain("+work");

      await fleet.crash();
      after.open();
      await fleet.start();
      const run = await fleet.closed(id);
      expect(run).toMatchObject({ state: "succeeded", attempt: 1 });
      expect(await fleet.logs(id)).toBe("before\nduring\nafter\n");
      expect(shown(run, "b.txt")).toBe("work");
      await expectNothingLeft();
    });

    test("a check runs where the work did, through a killed runner and with no daemon, and leaves nothing", async () => {
      const { fleet, repo, host, shown, kill, expectNothingLeft } = await start();
      const held = await checkpoint(host);
      const check = `test "$(cat b.txt)" = "$PWD $WORD" || exit 1; ${LITTER}\n${held.command}`;
      const id = await fleet.sh('echo "$PWD $WORD" >> b.txt', {
        repo,
        check,
        env: { WORD: "same" },
        ...allowing(held),
      });
      await held.reached;
      await fleet.when(id, "is being checked", ({ detail }) => detail?.includes("its check"));
      await kill(fleet, id);
      const cutOff = await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
      expect(cutOff.check).toMatchObject({ status: "error", commit: null });

      const again = held.nextReached();
      await fleet.ok(["resume", id]);
      await again;
      await fleet.crash();
      held.open();
      await fleet.start();
      const run = await fleet.closed(id);
      expect(run).toMatchObject({ state: "succeeded", warnings: [], git: { commits: 1, kept: { refs: 0 } } });
      expect(run.check).toMatchObject({ status: "passed", rounds: 1, commit: run.git.head });
      expect(fleet.git(repo, "diff", "--name-status", "main", run.git.branch)).toBe("A\tb.txt");
      expect(shown(run, "b.txt")).toMatch(/^\S+ same$/);
      await expectNothingLeft();
    });

    test("keeps a worktree that Claude Code makes among its temporary files", async () => {
      const shell =
        'cd "$CLAUDE_CODE_TMPDIR"/claude-* && git -C "$OLDPWD" worktree add -q --detach "$PWD/trial" && echo tried > trial/loose.txt';
      const { fleet, repo, expectNothingLeft } = await start({
        trial: [{ text: "Trying it.", shell }, { text: "Done." }],
      });
      const run = await fleet.closed(await fleet.post({ repo, prompt: "SCRIPT:trial", permissions: "all" }));
      expect(run, run.detail).toMatchObject({ state: "succeeded", git: { commits: 0, kept: { refs: 1 } } });
      expect(fleet.git(repo, "show", `refs/warden/kept/${run.id}/worktree/trial:loose.txt`)).toBe("tried");
      await expectNothingLeft();
    });

    test("a failed check goes back to Claude Code, and one that hangs is stopped", async () => {
      const { fleet, model, repo, expectNothingLeft } = await start({}, { check_timeout: "1s" });
      const check = "test -e b.txt || { echo SCRIPT:ed''it; exit 1; }";
      const id = await fleet.post({ repo, prompt: "MARK_FIRST", permissions: "all", check, timeout: "1h" });
      const run = await fleet.closed(id);
      expect(run).toMatchObject({
        state: "succeeded",
        warnings: [],
        check: { rounds: 2, commit: run.git.head },
      });
      expect(model.requests.at(-1).userTexts.join()).toMatch(/MARK_FIRST.*SCRIPT:edit/s);
      const hung = await fleet.closed(await fleet.sh("true", { repo, check: "sleep 600" }));
      expect(hung).toMatchObject({ reason: "check_failed", check: { status: "error" } });
      await expectNothingLeft();
    });

    test("an attached file is there and is not committed, and a plan waits for approval", async () => {
      const agents = {
        mine: {
          harness: "command",
          command: ["sh", "-c", 'cat "$(tail -n 1 "$0" | cut -c 3-)"', "{prompt_file}"],
        },
      };
      const { fleet, model, repo, shown, expectNothingLeft } = await start({}, { agents });
      const [image, notes] = writeAttachments(fleet);
      const read = await fleet.closed(
        await fleet.post({ agent: "mine", repo, attach: [notes], prompt: "read" }),
      );
      expect(read, read.detail).toMatchObject({ summary: "MARK_NOTES", git: { commits: 0 } });

      const id = await fleet.post({ repo, attach: [image], plan: true, prompt: "SCRIPT:hello" });
      expect((await asks(fleet, id)).text).toBe("Plan: Hello.");
      expect(imagesIn(steps(model)[0])).toBe(1);
      await fleet.ok(["approve", id, "-m", "SCRIPT:edit"]);
      expect(shown(await fleet.closed(id), "b.txt")).toBe("written");
      await expectNothingLeft();
    });

    test("max_log_size stops a flood near the limit while the daemon is dead", async () => {
      const { fleet, repo, host, prints, expectNothingLeft } = await start({}, { max_log_size: "1M" });
      const [before, stopped] = [await checkpoint(host), await checkpoint(host)];
      // The time limit gives a local command a runner too, whose grace time lets the script report back.
      const script = `trap : TERM; echo ready; ${before.command}; yes; ${stopped.command}`;
      const id = await fleet.sh(script, { repo, timeout: "1h", ...allowing(before, stopped) });
      await prints(id, "ready");
      await fleet.crash();
      before.open();
      stopped.open();
      await stopped.reached;
      await fleet.start();
      expect(await fleet.closed(id)).toMatchObject({ state: "failed", reason: "output_limit" });
      expect((await fleet.logs(id)).length / 2 ** 20).toBeLessThan(1.33);
      await expectNothingLeft();
    });

    test("Claude Code is steered, continued with its conversation, and stopped at its cap", async () => {
      const first = gate();
      const edit = { text: "Editing.", shell: "echo changed > a.txt", heldUntil: first.opened };
      const { fleet, model, repo, shown, expectNothingLeft } = await start({
        steered: [edit, { text: "Done." }],
      });
      const id = await fleet.post({ repo, prompt: "SCRIPT:steered MARK_FIRST", permissions: "all" });
      await until("the model is asked", () => model.requests.length === 1);
      await fleet.ok(["send", id, "MARK_STEER"]);
      first.open();
      const run = await fleet.closed(id);
      expect(run).toMatchObject({ state: "succeeded", summary: "Done.", warnings: [] });
      expect(model.requests[1].raw).toContain("MARK_STEER");
      expect(shown(run, "a.txt")).toBe("changed");

      const cap = ["--max-usd", String(2 * REPLY_USD)];
      const capped = await fleet.closed((await fleet.json(["continue", id, "SCRIPT:spend", ...cap])).id);
      expect(capped).toMatchObject({ state: "failed", reason: "budget_exceeded", warnings: [] });
      expect(model.requests.at(-1).userTexts.join()).toMatch(/MARK_FIRST.*SCRIPT:spend/s);
      expect(capped.cost_usd).toBeLessThan(3.1 * REPLY_USD);
      await expectNothingLeft();
    });
  });
}

/** A place in a run's script at which it waits until the test calls `open`. */
export async function checkpoint(host = "127.0.0.1") {
  const { open, opened } = gate();
  const server = http.createServer((_request, response) => opened.then(() => response.end()));
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, host), "listening");
  const address = `${host}:${server.address().port}`;
  const url = `http://${address}`;
  return {
    address,
    url,
    open,
    reached: once(server, "request"),
    nextReached: () => once(server, "request"),
    command: `node -e 'http.get(process.env.http_proxy ?? "${url}", { path: "${url}/" }, () => process.exit())'`,
  };
}
