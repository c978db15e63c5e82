import fs from "node:fs";
import {
  awaitFile,
  clearOfMidnight,
  processesUnder,
  signal,
  startInteractive,
  until,
  untilGone,
  withTerminals,
} from "@warden/test-kit";
import { describe, expect, test } from "vitest";

const steps = (model, script) =>
  model.requests.filter((each) => !each.isSideRequest && each.script === script);
const shell = (command) => ({ text: "Running it.", shell: command });

describe.each(["claude", "pi", "codex"])("%s in its own interface", (agent) => {
  test("works, is steered, is idle after Esc, is resumed, and finishes with its work", async () => {
    const scripts = {
      gated: [shell(`echo changed > a.txt; ${awaitFile("go")}; rm go`), { text: "All done." }],
      stuck: [{ text: "Never.", heldUntil: new Promise(() => {}) }],
    };
    const { fleet, model, repo } = await withTerminals({ scripts });
    const run = await startInteractive(fleet, { agent, repo, permissions: "all", prompt: "-x SCRIPT:gated" });
    await run.logged("echo changed");
    const { git } = await run.is("working");
    expect(await run.send("use tabs\n\tplease")).toMatch(/queued|delivered/);

    // What happens while the daemon is dead is there when it is back.
    await fleet.crash();
    fs.writeFileSync(`${git.workspace}/go`, "");
    await until("the model is asked again", () => steps(model, "gated").length === 2);
    expect(steps(model, "gated")[1].raw.match(/use tabs/g)).toHaveLength(1);
    await fleet.start();
    const rested = await run.is("idle");
    expect(rested).toMatchObject({ summary: "All done.", session_id: expect.any(String) });
    expect(rested.cost_usd).toBeGreaterThan(0);
    const receipts = (await fleet.events(run.id)).filter(({ type }) => type === "receipt");
    expect(receipts.at(-1).data.receipt).toBe("delivered");

    const raw = async () => (await fleet.api(`/api/v1/runs/${run.id}/logs?raw=true`)).text();
    const drawn = (await raw()).length;
    await run.keys("C-z");
    await until("it has let go of the terminal, and taken it again", async () =>
      /\[\?2004l.*\[\?2004h/s.test((await raw()).slice(drawn)),
    );
    expect(await run.send("SCRIPT:stuck")).toBe("delivered");
    await until("the model is asked", () => steps(model, "stuck").length === 1);
    await run.is("working");
    await run.keys("Escape");
    await run.is("idle");
    expect(await run.send("SCRIPT:e429")).toBe("delivered");
    await run.is("rate_limited");
    expect(steps(model, "e429")[0].userTexts.at(-1).trim()).toBe("SCRIPT:e429");
    expect(await run.send("SCRIPT:hello")).toBe("delivered");
    await fleet.when(
      run.id,
      "has answered",
      ({ activity, summary }) => activity === "idle" && summary === "Hello.",
    );

    signal(rested.pid, "SIGKILL");
    await fleet.when(run.id, "is interrupted", ({ state }) => state === "interrupted");
    await run.post("resume");
    await fleet.running(run.id);
    await run.send("SCRIPT:hello again");
    await until("it goes on in the same conversation", () =>
      steps(model, "hello").some(({ raw }) => /use tabs.*hello again/.test(raw)),
    );

    const closed = await fleet.json(["finish", run.id]);
    expect(closed).toMatchObject({ state: "succeeded", session_id: rested.session_id });
    expect(fleet.git(repo, "show", `${closed.git.branch}:a.txt`)).toBe("changed");
    expect(await fleet.logs(run.id)).toMatch(/^< -x SCRIPT:gated$.*^> .*echo changed.*^All done\.$/ms);
  });

  test(`stops within a reply of ${agent === "claude" ? "its cap" : "the daily budget"} while the daemon is dead`, async () => {
    const quick = Array.from({ length: 40 }, (_, n) =>
      shell(`${awaitFile("../../../go")}; echo ${n} >> a.txt`),
    );
    const [config, cap] = agent === "claude" ? [{}, { max_usd: 0.02 }] : [{ max_usd_per_day: 0.02 }, {}];
    await clearOfMidnight();
    const { fleet, model, repo } = await withTerminals({ scripts: { quick }, config });
    const run = await startInteractive(fleet, {
      agent,
      repo,
      permissions: "all",
      ...cap,
      prompt: "SCRIPT:quick",
    });
    const { pid } = await fleet.show(run.id);
    await fleet.crash();
    fleet.touch("go");
    await untilGone(pid);
    await fleet.start();
    const closed = await fleet.closed(run.id);
    expect(closed).toMatchObject({ state: "failed", reason: "budget_exceeded" });
    expect(closed.cost_usd).toBeGreaterThanOrEqual(0.02);
    // A reply costs a little over $0.004 from Anthropic, and $0.0033 from OpenAI.
    expect(steps(model, "quick").length).toBeLessThanOrEqual(agent === "codex" ? 8 : 6);
    expect(fleet.git(repo, "show", `${closed.git.branch}:a.txt`)).toMatch(/^original\n0/);
  });
});

test.each(["claude", "codex"])(
  "%s's permission prompt is answered only by approve or deny",
  async (agent) => {
    const { fleet, model, repo } = await withTerminals();
    const run = await startInteractive(fleet, { agent, repo, prompt: "SCRIPT:ask" });
    const first = await run.is("needs_input");
    expect(first.question.text).toContain("asked.txt");
    expect(await run.send("status?")).toBe("queued");
    expect(steps(model, "ask")).toHaveLength(1);
    await fleet.ok(["deny", run.id, "-m", "not that way"]);
    await until("the held message arrives", () =>
      steps(model, "ask").some(({ raw }) => raw.includes("status?") && raw.includes("not that way")),
    );
    await run.is("idle");
    expect(fs.existsSync(`${first.git.workspace}/asked.txt`)).toBe(false);

    await run.send("SCRIPT:ask");
    await run.is("needs_input");
    expect((await run.post("approve", { question: first.question.id })).status).toBe(409);
    await fleet.ok(["approve", run.id, "-m", "just this once"]);
    await until("its words arrive", () => model.requests.some(({ raw }) => raw.includes("just this once")));
    await until("the command has run", () => fs.existsSync(`${first.git.workspace}/asked.txt`));
    expect((await run.is("idle")).denials).toHaveLength(1);
  },
);

test("an agent that waits for its user is left alone, and one that is silent at work has stalled", async () => {
  const scripts = { stuck: [{ text: "Never.", heldUntil: new Promise(() => {}) }] };
  const { fleet, repo } = await withTerminals({ scripts, config: { stall_timeout: "1s" } });
  const run = await startInteractive(fleet, { agent: "pi", repo, prompt: "" });
  await fleet.when(
    run.id,
    "has been idle for longer than that",
    ({ activity, activity_since }) => activity === "idle" && Date.now() - Date.parse(activity_since) > 1500,
  );
  await run.send("SCRIPT:stuck");
  expect(await fleet.closed(run.id)).toMatchObject({ state: "failed", reason: "stalled" });
});

test("an agent that freezes at work is unknown, and then has stalled", async () => {
  const scripts = { stuck: [{ text: "Never.", heldUntil: new Promise(() => {}) }] };
  const { fleet, model, repo } = await withTerminals({ scripts, config: { stall_timeout: "15s" } });
  const runs = [];
  for (const agent of ["claude", "pi", "codex"]) {
    const run = await startInteractive(fleet, { agent, repo, prompt: `SCRIPT:stuck as ${agent}` });
    await until("the model is asked", () =>
      steps(model, "stuck").some(({ raw }) => raw.includes(`as ${agent}`)),
    );
    await run.shows(/esc to interrupt|Working/);
    const { git } = await run.is("working");
    for (const pid of processesUnder(git.workspace)) signal(pid, "SIGSTOP");
    runs.push(run);
  }
  for (const run of runs) expect(await fleet.closed(run.id)).toMatchObject({ reason: "stalled" });
});
