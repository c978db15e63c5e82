import fs from "node:fs";
import path from "node:path";
import { gate, processesUnder, REPLY_USD, signal, until, untilGone, withAgents } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { LITTER, roundsOf } from "../checks/support.ts";

const GONE = expect.stringContaining("the earlier conversation is gone");
const DONE = { text: "Done." };
const PAUSE = {
  text: "Waiting.",
  shell: "echo first > a.txt; touch started; until [ -e go ]; do sleep 0.05; done",
};

/** What every harness must do alike. `replyUsd` is what one scripted reply costs with its model. */
export function conformanceSuite(agent, replyUsd = REPLY_USD) {
  async function start(scripts = {}) {
    const { fleet, model, repo } = await withAgents({
      scripts: { pause: [PAUSE, DONE], ...scripts },
    });
    const post = (prompt, body = {}) => fleet.post({ agent, repo, prompt, permissions: "all", ...body });
    const requests = (text) => model.requests.filter(({ raw }) => raw.includes(text));

    /** A run whose first tool call lasts until `go` is called. */
    async function paused(mark = "") {
      const run = await fleet.running(await post(`SCRIPT:pause ${mark}`));
      const file = (name) => path.join(run.git.workspace, name);
      await until("its tool runs", () => fs.existsSync(file("started")));
      return { ...run, go: () => fs.writeFileSync(file("go"), "") };
    }
    const send = async (id, text) => (await fleet.api(`/api/v1/runs/${id}/send`, { body: { text } })).json();
    const saved = (run, name) => fleet.git(repo, "show", `${run.git.branch}:${name}`);
    return { fleet, model, post, paused, requests, send, saved };
  }

  describe(agent, () => {
    test("edits files at the cost that was billed, and a 401 or 429 is a provider error", async () => {
      const { fleet, model, post, saved } = await start();
      const run = await fleet.closed(await post("SCRIPT:edit"));
      expect(run).toMatchObject({ state: "succeeded", summary: "Done.", warnings: [] });
      expect([saved(run, "a.txt"), saved(run, "b.txt")]).toEqual(["changed", "written"]);
      expect(run.cost_usd).toBeCloseTo(model.requests.length * replyUsd, 9);
      expect(await fleet.logs(run.id)).toMatch(/^Running it\.\n> \w+: echo changed > a\.txt$/m);

      for (const status of [401, 429]) {
        expect(await fleet.closed(await post(`SCRIPT:e${status}`))).toMatchObject({
          reason: "provider_error",
          detail: expect.stringMatching(
            status === 401 ? /credentials \(401\): run `/ : /rate limit held \(429\)/,
          ),
          cost_usd: 0,
        });
      }
    });

    test("messages sent during a tool call or the last reply are in the next request, once", async () => {
      const last = gate();
      const { fleet, model, paused, send } = await start({
        pause: [PAUSE, { ...DONE, heldUntil: last.opened }],
      });
      const marks = (index) => model.requests[index].raw.match(/MARK_[A-Z]+/g).sort();
      const { id, go } = await paused();
      const receipts = await Promise.all([send(id, "first line\nMARK_ONE"), send(id, "MARK_TWO")]);
      expect(receipts).toMatchObject([{ receipt: "queued" }, { receipt: "queued" }]);
      go();
      await until("the model is asked again", () => model.requests.length === 2);
      expect(marks(1)).toEqual(["MARK_ONE", "MARK_TWO"]);

      expect((await send(id, "MARK_LATE")).receipt).toBe("queued");
      last.open();
      const run = await fleet.closed(id);
      expect(run.state).toBe("succeeded");
      expect(marks(2)).toEqual(["MARK_LATE", "MARK_ONE", "MARK_TWO"]);
      expect(run.cost_usd).toBeCloseTo(3 * replyUsd, 9);
      expect((await fleet.events(id)).filter(({ data }) => data.receipt === "delivered")).toHaveLength(3);
    });

    test("stops within one reply of its cap while the daemon is dead, and its work is kept", async () => {
      const first = gate();
      const steps = Array.from({ length: 40 }, () => ({
        text: "More.",
        shell: "sleep 0.1; echo more >> a.txt",
      }));
      const { fleet, model, post, saved } = await start({
        spend: [{ ...steps[0], heldUntil: first.opened }, ...steps],
      });
      const { id, pid } = await fleet.running(await post("SCRIPT:spend", { max_usd: 3 * replyUsd }));
      await fleet.crash();
      first.open();
      await untilGone(pid);
      expect(model.requests.length).toBeLessThanOrEqual(4);
      await fleet.start();
      const run = await fleet.closed(id);
      expect(run).toMatchObject({ state: "failed", reason: "budget_exceeded" });
      expect(run.cost_usd).toBeGreaterThan(2.9 * replyUsd);
      expect(saved(run, "a.txt")).toContain("more");
    });

    test("a follow-up from the archive has the conversation, a new workspace, and only its own cost", async () => {
      const { fleet, model, post, saved } = await start({
        more: [{ text: "More.", shell: "pwd > where.txt" }, DONE],
      });
      const first = await fleet.closed(await post("SCRIPT:edit MARK_FIRST"));
      const later = new Date(Date.parse(first.ended_at) + 3 * 86_400_000);
      await fleet.ok(["archive", "--as-of", later.toISOString().slice(0, 10)]);
      expect(fs.existsSync(fleet.inData("runs", first.id))).toBe(false);

      const run = await fleet.closed((await fleet.json(["continue", first.id, "SCRIPT:more"])).id);
      expect(run).toMatchObject({ state: "succeeded", warnings: [], git: { branch: first.git.branch } });
      expect(model.requests.at(-1).userTexts.join()).toMatch(/MARK_FIRST.*SCRIPT:more/s);
      expect(saved(run, "where.txt")).not.toContain(first.id);
      expect(run.cost_usd).toBeCloseTo(2 * replyUsd, 9);

      forgetConversations(fleet);
      const afresh = await fleet.closed((await fleet.json(["continue", run.id, "SCRIPT:hello"])).id);
      expect(afresh).toMatchObject({ state: "succeeded", summary: "Hello.", warnings: [GONE] });
    });

    test("a failed check goes back into its conversation, within its rounds and its cap", async () => {
      const { fleet, model, post, saved } = await start({
        fix: [
          { text: "Fixing.", shell: "git status -s > seen.txt; git log --all --format=%s >> seen.txt" },
          DONE,
        ],
      });
      const check = `test -e seen.txt && exit; ${LITTER}\nprintf 'SCRIPT:%s\\n\\140\\140\\140' fix; exit 3`;
      const run = await fleet.closed(await post("SCRIPT:edit MARK_FIRST", { check }));
      expect(run).toMatchObject({ state: "succeeded", warnings: [], git: { commits: 1 } });
      expect(run.check).toMatchObject({ status: "passed", rounds: 2, commit: run.git.head });
      expect(await roundsOf(fleet, run.id)).toMatchObject([{ exit_code: 3 }, { exit_code: 0 }]);
      expect(model.requests.at(-1).userTexts.join()).toMatch(/MARK_FIRST.*`{4}text\nSCRIPT:fix\n`{3}\n`{4}/s);
      expect(saved(run, "seen.txt")).toBe("M a.txt\n?? b.txt\n?? seen.txt\nStart");
      expect(run.cost_usd).toBeCloseTo(model.requests.length * replyUsd, 9);

      const red = await fleet.closed(await post("SCRIPT:hello", { check: "false", fix: 1 }));
      expect(red).toMatchObject({ reason: "check_failed", check: { status: "failed", rounds: 2 } });
      const capped = await fleet.closed(
        await post("SCRIPT:hello", { check: "false", fix: 9, max_usd: 2.5 * replyUsd }),
      );
      expect(capped).toMatchObject({ reason: "budget_exceeded", check: { status: "failed", commit: null } });
      expect(capped.cost_usd).toBeCloseTo(3 * replyUsd, 9);
    });

    test("a cancel leaves no process, and keeps the work and the cost", async () => {
      const { fleet, paused, saved, send } = await start();
      const { id, git } = await paused();
      await fleet.when(id, "has its cost", ({ cost_usd }) => cost_usd > 0);
      await send(id, "never read");
      const [run] = (await fleet.json(["cancel", id])).runs;
      expect(run).toMatchObject({ state: "cancelled", cost_usd: replyUsd });
      expect(processesUnder(git.workspace)).toEqual([]);
      expect(saved(run, "a.txt")).toBe("first");
      const receipts = (await fleet.events(id)).flatMap(({ data }) => data.receipt ?? []);
      expect(receipts).toEqual(["queued", "dropped"]);
    });

    test("goes on with its conversation after a SIGKILL, and says so if that is gone", async () => {
      const { fleet, paused, requests } = await start();
      async function killed(mark) {
        const { id, git, go } = await paused(mark);
        const run = await fleet.when(id, "has its cost", ({ cost_usd }) => cost_usd > 0);
        // The runner first, so that it has no time to record how the harness ended.
        const runner = processesUnder(fleet.inData("runs", id));
        for (const pid of [...runner, ...processesUnder(git.workspace)]) signal(pid, "SIGKILL");
        await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
        go();
        return run;
      }

      const kept = await killed("MARK_KEPT");
      await fleet.ok(["resume", kept.id]);
      const run = await fleet.closed(kept.id);
      expect(run).toMatchObject({
        state: "succeeded",
        attempt: 2,
        session_id: kept.session_id,
        warnings: [],
      });
      expect(requests("MARK_KEPT").at(-1).userTexts.join()).toMatch(/MARK_KEPT.*You were interrupted/s);
      expect(run.cost_usd).toBeCloseTo(requests("MARK_KEPT").length * replyUsd, 9);

      const lost = await killed("MARK_LOST");
      forgetConversations(fleet);
      await fleet.ok(["resume", lost.id]);
      expect(await fleet.closed(lost.id)).toMatchObject({
        state: "succeeded",
        warnings: [GONE],
      });
      expect(requests("MARK_LOST").at(-1).raw).not.toContain("You were interrupted");
      expect(await fleet.logs(lost.id)).toContain("[warden] the earlier conversation is gone");
      expect((await fleet.events(lost.id)).map(({ type }) => type)).toContain("conversation_lost");
    });
  });
}

function forgetConversations(fleet) {
  for (const folder of [".claude/projects", ".pi/agent/sessions", ".codex/sessions"]) {
    fs.rmSync(path.join(fleet.home, folder), { recursive: true, force: true });
  }
}
