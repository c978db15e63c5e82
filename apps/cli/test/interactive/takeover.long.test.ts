import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { inTerminal, signal, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { onBranch, withSandboxes } from "../gateway/support.ts";
import { asks, DONE, shell, steps } from "../harnesses/support.ts";

const TEST_MS = 180_000;
/** It holds a lock for as long as it runs, which shows from outside a sandbox too. */
const holding = (name: string) => [shell(`flock ${name}.lock sh -c 'touch ${name}; sleep 600'`), DONE];
const count = (text: string, word: string): number => text.split(word).length - 1;

test.for([
  ["pi", "local"],
  ["claude", "bwrap"],
  ["codex", "bwrap"],
])(
  "%s under %s is interrupted, taken over, interrupted there, and handed back",
  { timeout: TEST_MS },
  async ([agent, runtime]) => {
    const scripts = {
      one: holding("one"),
      two: holding("two"),
      three: holding("three"),
      stop: [{ text: "Stopped." }],
    };
    const { fleet, model, repo } = await withSandboxes({ scripts });
    const body = { agent, runtime, repo, permissions: "all", max_usd: 1, check: "test -e b.txt" };
    const id = await fleet.post({ ...body, prompt: "SCRIPT:one MARK_TASK" });
    const { git } = await fleet.running(id);
    const file = (name: string): string => path.join(git.workspace, name);
    const runs = (name: string) => until(`${name} runs`, () => fs.existsSync(file(name)), fleet.patienceMs);
    const hasStopped = (name: string) =>
      until(
        `${name} has stopped`,
        () => spawnSync("flock", ["-n", file(`${name}.lock`), "true"]).status === 0,
      );
    const send = async (...args: string[]) => (await fleet.json(["send", id, ...args])).receipt;

    await runs("one");
    expect(await send("MARK_BEFORE")).toBe("queued");
    await send("--interrupt", "SCRIPT:two");
    await runs("two");
    await hasStopped("one");
    const { session_id, pid } = await fleet.show(id);

    expect(await send("SCRIPT:hello MARK_WAITING")).toBe("queued");
    // The daemon waits for the runner's word on that message, so it is killed in the middle of the takeover.
    const runner = Number(fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"));
    signal(runner, "SIGSTOP");
    await takeOverAndCrash(fleet, id);
    signal(runner, "SIGCONT");
    await fleet.start();
    await fleet.when(id, "is taken over", ({ state, interactive }) => state === "running" && interactive);
    await hasStopped("two");
    await fleet.when(
      id,
      "has answered",
      ({ activity, summary }) => activity === "idle" && summary === "Hello.",
    );

    await send("SCRIPT:three");
    await runs("three");
    expect(await send("MARK_BEHIND")).toBe("queued");
    await send("--interrupt", "SCRIPT:stop MARK_STOP");
    await hasStopped("three");
    await fleet.when(id, "rests", ({ activity, summary }) => activity === "idle" && summary === "Stopped.");

    await fleet.ok(["handback", id, "SCRIPT:edit"]);
    const run = await fleet.closed(id);
    expect(run).toMatchObject({ state: "succeeded", interactive: false, attempt: 3, session_id, max_usd: 1 });
    expect(run).toMatchObject({ check: { status: "passed" }, warnings: [], denials: [] });
    expect([onBranch(fleet, repo, run, "one"), onBranch(fleet, repo, run, "b.txt")]).toEqual(["", "written"]);
    const { raw } = steps(model).at(-1);
    const marks = ["MARK_TASK", "MARK_BEFORE", "MARK_WAITING", "MARK_BEHIND", "MARK_STOP"];
    expect(marks.map((mark) => count(raw, mark))).toEqual([1, 1, 1, 1, 1]);
    expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 6);
  },
);

test.for(["claude", "codex"])(
  "%s's question, a held message and a rule outlast a takeover during which the daemon is killed",
  { timeout: TEST_MS },
  async (agent) => {
    const asking = (command: string) => ({ ...shell(command), escalate: true });
    const more = asking("node -e 3; chmod 600 a.txt");
    const work = [asking("node -e 1"), asking("node -e 2"), more, asking("node -e 4"), more, DONE];
    const { fleet, model, repo } = await withSandboxes({ scripts: { work } });
    const id = await fleet.post({ agent, repo, prompt: "SCRIPT:work" });
    const first = await asks(fleet, id);
    expect(first.rule).toBe("Bash(node -e 1)");
    expect((await fleet.expect(2, ["approve", id, "--always", "node"])).stderr).toContain("Bash(node -e 1)");
    expect((await fleet.expect(2, ["approve", "--always", id])).stderr).toContain("name the run first");
    await fleet.ok(["approve", id, "--always", "Bash(node:*)"]);
    const second = await asks(fleet, id, first);
    expect(second.text).toContain("chmod");
    expect((await fleet.json(["send", id, "MARK_HELD"])).receipt).toBe("queued");

    await takeOverAndCrash(fleet, id);
    await fleet.start();

    const again = await asks(fleet, id, second);
    expect(await fleet.show(id)).toMatchObject({ interactive: true, always_allowed: ["Bash(node:*)"] });
    expect(steps(model).at(-1).userTexts.join()).toMatch(/neither allowed nor denied:\n.*chmod 600/);
    expect(again.rule).toBe("Bash(node -e 3; chmod 600 a.txt)");
    expect((await fleet.ok(["approve", id, "--always"])).stdout).toContain(`rest of this run: ${again.rule}`);
    await until("the held message arrives", () => steps(model).some(({ raw }) => raw.includes("MARK_HELD")));
    await fleet.when(id, "rests", ({ activity }) => activity === "idle");
    await fleet.ok(["handback", id]);
    expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", warnings: [], denials: [] });
    expect(count(await fleet.logs(id), "allowed by Bash(node:*)")).toBe(2);
    expect(steps(model).at(-1).raw).toContain("handed the work back");
  },
);

test("takeover in a terminal attaches, and the agent waits there for its user", {
  timeout: TEST_MS,
}, async () => {
  const { fleet, model, repo } = await withSandboxes({ scripts: { one: holding("one") } });
  const id = await fleet.post({ agent: "codex", repo, permissions: "all", prompt: "SCRIPT:one MARK_TASK" });
  const { git } = await fleet.running(id);
  await until("its tool runs", () => fs.existsSync(`${git.workspace}/one`), fleet.patienceMs);
  const terminal = inTerminal(fleet, ["takeover", id], { width: 120, height: 40 });
  await terminal.shows(/MARK_TASK/);
  await fleet.when(id, "rests", ({ interactive, activity }) => interactive && activity === "idle");
  terminal.type("C-q");
  await terminal.shows(/\[exit 0\]/);
  expect(steps(model)).toHaveLength(1);
  expect((await fleet.expect(2, ["takeover", id])).stderr).toContain("has a terminal already");
  expect(await fleet.json(["finish", id])).toMatchObject({ state: "succeeded", git: { commits: 1 } });
});

test.for(["claude", "codex"])("an interrupt withdraws %s's question, and is no denial", async (agent) => {
  const { fleet, repo } = await withSandboxes();
  const id = await fleet.post({ agent, repo, prompt: "SCRIPT:ask" });
  await asks(fleet, id);
  await fleet.ok(["send", id, "--interrupt", "SCRIPT:hello"]);
  const ending = { state: "succeeded", summary: "Hello.", denials: [], warnings: [], git: { commits: 0 } };
  expect(await fleet.closed(id)).toMatchObject(ending);
});

test("an agent that was only opened is handed back with no word of a lost conversation", async () => {
  const { fleet, repo } = await withSandboxes();
  const id = await fleet.post({ agent: "claude", repo, interactive: true, prompt: "" });
  await fleet.when(id, "has a session", ({ session_id }) => session_id !== null);
  await fleet.ok(["handback", id, "SCRIPT:hello"]);
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", summary: "Hello.", warnings: [] });
});

async function takeOverAndCrash(fleet, id: string): Promise<void> {
  void fleet.api(`/api/v1/runs/${id}/takeover`, { body: {} }).catch(() => {});
  await until("the order is stored", async () =>
    (await fleet.get("/api/v1/feed")).entries.some(({ type }) => type === "takeover"),
  );
  await fleet.crash();
}
