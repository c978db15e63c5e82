import fs from "node:fs";
import path from "node:path";
import { ACP_KEY, processesUnder, signal, until, withAcpAgents } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { asks, DONE, receipts, shell, steps } from "./support.ts";

interface Subject {
  agent: string;
  replyUsd: number;
  /** The call of its own tool that writes "new" to a file. */
  write(file: string): { name: string; input: object };
}

const PAUSE = shell("echo first > a.txt; touch started; until [ -e go ]; do sleep 0.05; done");
const TEST_MS = 300_000;

/** The conformance suite as an ACP agent can pass it: messages wait for the turn's end, and the gateway counts. */
export function acpConformanceSuite({ agent, replyUsd, write }: Subject): void {
  describe.each(["local", "bwrap"])(`${agent} under %s`, { timeout: TEST_MS }, (runtime) => {
    async function start(scripts = {}) {
      const { fleet, model, repo } = await withAcpAgents({ pause: [PAUSE, DONE], ...scripts });
      const post = (prompt: string, body = {}) =>
        fleet.post({ agent, repo, runtime, prompt, permissions: "all", ...body });
      /** A run whose first tool call lasts until `go` is called. */
      async function paused(mark = "", body = {}) {
        const run = await fleet.running(await post(`SCRIPT:pause ${mark}`, body));
        const file = (name: string) => path.join(run.git.workspace, name);
        await until("its tool runs", () => fs.existsSync(file("started")), fleet.patienceMs);
        return { ...run, go: () => fs.writeFileSync(file("go"), "") };
      }
      const saved = (run, name: string) => fleet.git(repo, "show", `${run.git.branch}:${name}`);
      return { fleet, model, post, paused, saved };
    }

    test("edits unasked, asks before a command, and goes on after a denial with the operator's words", async () => {
      const { fleet, model, post, saved } = await start({
        work: [
          { text: "Writing.", tool: write("new.txt") },
          shell("touch ruled.txt"),
          shell("printenv > env.txt"),
          shell("touch denied.txt"),
          DONE,
        ],
      });
      const id = await post("SCRIPT:work", { permissions: "ask", allow: ["Bash(touch ruled.txt)"] });
      const first = await asks(fleet, id);
      expect(first.text).toBe("shell: printenv > env.txt");
      await fleet.ok(["approve", id]);
      expect((await asks(fleet, id, first)).text).toBe("shell: touch denied.txt");
      await fleet.ok(["deny", id, "-m", "MARK_WHY"]);

      const run = await fleet.closed(id);
      expect(run).toMatchObject({
        state: "succeeded",
        summary: "Done.",
        denials: [{ text: "touch denied.txt" }],
      });
      expect([saved(run, "new.txt"), saved(run, "ruled.txt")]).toEqual(["new", ""]);
      expect(() => saved(run, "denied.txt")).toThrow();
      expect(steps(model).at(-1).userTexts.join()).toMatch(/denied: shell: touch denied\.txt.*MARK_WHY/s);
      expect(await fleet.logs(id)).toMatch(/^Running it\.\n> shell: touch ruled\.txt$/m);
      expect(steps(model)[0].tools).not.toContain("task");
      if (runtime === "local") return;
      expect(saved(run, "env.txt")).not.toContain(ACP_KEY);
      expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 9);
    });

    test("a message waits for the turn's end, and a failed check goes back into the conversation", async () => {
      const { fleet, model, paused, saved } = await start({ fix: [shell("touch fixed.txt"), DONE] });
      const check = "test -e fixed.txt && exit; printf 'SCRIPT:%s\\n' fix; exit 3";
      const { id, go } = await paused("MARK_FIRST", { check, max_usd: 1 });
      expect(await fleet.json(["send", id, "MARK_SENT"])).toMatchObject({ receipt: "queued" });
      go();
      const run = await fleet.closed(id);
      expect(run).toMatchObject({ state: "succeeded", warnings: [], check: { status: "passed", rounds: 2 } });
      expect(saved(run, "a.txt")).toBe("first");
      expect(steps(model).map(({ raw }) => raw.includes("MARK_SENT"))).toEqual([
        false,
        false,
        true,
        true,
        true,
      ]);
      expect(steps(model).at(-1).userTexts.join()).toMatch(/MARK_FIRST.*MARK_SENT.*SCRIPT:fix/s);
      expect(await receipts(fleet, id)).toEqual(["queued", "delivered"]);
      expect((await fleet.events(id)).filter(({ type }) => type === "tool_call")).toHaveLength(2);
      expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 9);
    });

    test("edits nothing until its plan is approved", async () => {
      const { fleet, post } = await start({
        plan: [{ text: "Writing.", tool: write("early.txt") }, { text: "MARK_PLAN" }],
      });
      const id = await post("SCRIPT:plan", { plan: true });
      expect((await asks(fleet, id)).text).toContain("MARK_PLAN");
      expect(fs.readdirSync((await fleet.show(id)).git.workspace)).not.toContain("early.txt");
      await fleet.ok(["approve", id]);
      expect((await fleet.closed(id)).state).toBe("succeeded");
    });

    test("a 401 is a provider error", async () => {
      const { fleet, post } = await start();
      expect(await fleet.closed(await post("SCRIPT:e401"))).toMatchObject({
        reason: "provider_error",
        detail: expect.stringMatching(/credentials \(401\): run `/),
      });
    });

    test("a cancel leaves no process, and a follow-up in a new workspace knows the task", async () => {
      const { fleet, model, paused, saved } = await start({ more: [shell("echo more > more.txt"), DONE] });
      const { id, git } = await paused("MARK_FIRST");
      const [cancelled] = (await fleet.json(["cancel", id])).runs;
      expect(cancelled.state).toBe("cancelled");
      expect([...processesUnder(git.workspace), ...processesUnder(fleet.inData("runs", id))]).toEqual([]);
      expect(saved(cancelled, "a.txt")).toBe("first");

      const run = await fleet.closed((await fleet.json(["continue", id, "SCRIPT:more"])).id);
      expect(run).toMatchObject({ state: "succeeded", detail: null });
      expect(saved(run, "more.txt")).toBe("more");
      // A sandbox's workspace is always at the same path, so there the conversation can go on.
      expect(run.warnings).toEqual(runtime === "local" ? [expect.stringContaining("is gone")] : []);
      expect(steps(model).at(-1).userTexts.join()).toMatch(/MARK_FIRST.*SCRIPT:more/s);
    });

    test("goes on with its conversation after a SIGKILL, and logs nothing twice", async () => {
      const { fleet, model, paused } = await start();
      const { id, git, go } = await paused("MARK_KEPT");
      const { session_id } = await fleet.when(id, "has its session", (run) => run.session_id);
      // The runner first, so that it has no time to record how the agent ended.
      const runner = processesUnder(fleet.inData("runs", id));
      for (const pid of [...runner, ...processesUnder(git.workspace)]) signal(pid, "SIGKILL");
      await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
      go();
      const before = steps(model).length;
      await fleet.ok(["resume", id]);
      expect(await fleet.closed(id)).toMatchObject({
        state: "succeeded",
        attempt: 2,
        session_id,
        warnings: [],
      });
      expect(steps(model).at(-1).userTexts.join()).toMatch(/MARK_KEPT.*You were interrupted/s);
      const texts = (await fleet.events(id)).filter(({ type }) => type === "text");
      expect(texts).toHaveLength(1 + steps(model).length - before);
    });

    test("stops within one reply of its cap, and its work is kept", async () => {
      const { fleet, model, post, saved } = await start();
      const run = await fleet.closed(await post("SCRIPT:spend", { max_usd: 4 * replyUsd }));
      expect(run).toMatchObject({ state: "failed", reason: "budget_exceeded" });
      expect(model.requests.length).toBeLessThanOrEqual(5);
      expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 9);
      expect(saved(run, "a.txt")).toContain("0");
    });
  });
}
