import fs from "node:fs";
import { awaitFile, startInteractive, until, withTerminals } from "@warden/test-kit";
import { expect, test } from "vitest";

test("Codex is not idle while only its subagent works, whose question outlasts the turn", async () => {
  let release = () => {};
  const asked = new Promise((resolve) => {
    release = resolve;
  });
  const scripts = {
    parent: [
      { text: "Delegating.", tool: { name: "spawn_agent", input: { message: "SCRIPT:child" } } },
      { text: "Handed over.", heldUntil: asked },
    ],
    child: [
      { text: "Waiting.", shell: `touch begun; ${awaitFile("go")}`, escalate: true },
      { text: "The child is done." },
    ],
  };
  const { fleet, repo } = await withTerminals({ scripts });
  const run = await startInteractive(fleet, { agent: "codex", repo, prompt: "SCRIPT:parent" });
  const { git, question } = await run.is("needs_input");
  release();
  await fleet.when(run.id, "has ended its own turn", ({ summary }) => summary === "Handed over.");
  await fleet.ok(["approve", run.id, "--question", question.id]);
  await until("the subagent's command runs", () => fs.existsSync(`${git.workspace}/begun`));
  const { activity } = await fleet.when(run.id, "asks no more", (now) => now.question === null);
  expect(activity).toMatch(/working|unknown/);
  fs.writeFileSync(`${git.workspace}/go`, "");
  await run.is("idle");
  expect(await fleet.logs(run.id)).toContain("The child is done.");
});

test("it goes on by itself, once, when its usage limit resets", async () => {
  const resetsAt = () => Math.floor(Date.now() / 1000) + 5;
  const refusal = {
    status: 429,
    errorType: "usage_limit_reached",
    get headers() {
      return { "x-codex-primary-used-percent": "100", "x-codex-primary-reset-at": `${resetsAt()}` };
    },
  };
  const scripts = { limit: [refusal] };
  const { fleet, model, repo } = await withTerminals({ scripts });
  const run = await startInteractive(fleet, { agent: "codex", repo, prompt: "SCRIPT:limit" });
  await run.logged("the run goes on then");
  scripts.limit[0] = { text: "Went on." };
  await fleet.when(
    run.id,
    "has gone on",
    ({ activity, summary }) => activity === "idle" && summary === "Went on.",
  );
  expect(model.requests.findLast((each) => !each.isSideRequest).raw.match(/limit has/g)).toHaveLength(1);
});

test("Codex that was opened with no prompt is idle, and takes its first from `send`", async () => {
  const { fleet, repo } = await withTerminals({ scripts: { first: [{ text: "Heard it." }] } });
  const run = await startInteractive(fleet, { agent: "codex", repo, prompt: "" });
  await run.is("idle");
  await run.send("SCRIPT:first");
  await fleet.when(run.id, "has answered", (now) => now.activity === "idle" && now.summary === "Heard it.");
});
