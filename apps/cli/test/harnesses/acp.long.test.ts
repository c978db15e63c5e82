import fs from "node:fs";
import { Fleet, processesUnder, REPLY_USD, startModelServer, until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { asks, receipts } from "./support.ts";

const AGENT = new URL("scripted-acp-agent.mjs", import.meta.url).pathname;
const ASK_MODEL = `fetch(process.env.ANTHROPIC_BASE_URL + "/v1/messages", { method: "POST", body: JSON.stringify({
  model: "claude-sonnet-4-5", messages: [] }) }).then((reply) => reply.text()).then(() => console.log("Asked."))`;

async function start() {
  const model = await startModelServer();
  onTestFinished(() => model.close());
  const env = { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: "dummy" };
  const scripted = (...offers: string[]) => ({
    harness: "acp",
    command: [process.execPath, AGENT, ...offers],
  });
  const plain = (script: string) => ({
    harness: "command",
    command: [process.execPath, "-e", script, "{prompt}"],
  });
  const agents = {
    least: scripted(),
    able: { ...scripted("load", "steering"), instructions: "MARK_RULES" },
    keyed: { ...scripted(), env },
    plain: { ...plain(ASK_MODEL), env },
    aloof: { ...plain("console.log('Done.')"), env },
  };
  const fleet = new Fleet({ config: { agents } });
  fleet.env.ACP_LOG = fleet.file("acp.ndjson");
  await fleet.start();
  const repo = fleet.repo();
  const post = (agent: string, prompt: string, body = {}) => fleet.post({ agent, repo, prompt, ...body });
  const run = async (...args: Parameters<typeof post>) => fleet.closed(await post(...args));
  const follow = async (id: string, prompt: string) =>
    fleet.closed((await fleet.json(["continue", id, prompt])).id);
  const heard = () =>
    fs
      .readFileSync(fleet.env.ACP_LOG, "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  const prompts = (): string[] =>
    heard().flatMap(({ method, params }) => (method === "session/prompt" ? params.prompt[0].text : []));
  return { fleet, post, run, follow, heard, prompts };
}

test("stray output and unknown methods are passed over, and each failure says what to do", async () => {
  const { fleet, run } = await start();
  const noisy = await run("least", "DO:noise");
  expect(noisy).toMatchObject({ state: "succeeded", summary: "It got -32601.", cost_usd: null });
  expect((await fleet.logs(noisy.id)).trim().split("\n")).toEqual([
    "[stdout] not JSON at all",
    "It got -32601.",
  ]);

  const failures = [
    ["refuse", "harness_error", /refused to go on: reword the task/],
    ["login", "provider_error", /is not logged in: run the agent by itself/],
    ["broken", "harness_error", /Internal error: no disk; read its transcript/],
    ["die", "harness_error", /exited with code 3 before it had finished/],
  ] as const;
  for (const [action, reason, detail] of failures)
    expect(await run("least", `DO:${action}`)).toMatchObject({
      reason,
      detail: expect.stringMatching(detail),
    });
});

test("only edits of the work go unasked, and denials are followed by a bounded number of prompts", async () => {
  const { run, prompts } = await start();
  expect(await run("least", "DO:edits", { permissions: "edits" })).toMatchObject({
    state: "succeeded",
    denials: [{ text: "../outside.txt" }, { text: ".git/config" }],
  });
  expect(await run("least", "DO:insist", { permissions: "edits", allow: ["Bash(make:*)"] })).toMatchObject({
    summary: "Made.",
    denials: [],
  });
  expect(prompts()).toHaveLength(2);

  expect(await run("least", "DO:insist", { permissions: "edits" })).toMatchObject({
    reason: "harness_error",
    detail: expect.stringContaining("after each of 10 prompts to go on: allow what it needs"),
  });
  expect(prompts()).toHaveLength(2 + 11);
  expect(prompts().at(-1)).toMatch(/^This call was denied: shell: make\nNo one is there/);
});

test("a message joins the turn of an agent that offers steering", async () => {
  const { fleet, post, heard, prompts } = await start();
  const id = await post("able", "DO:wait", { model: "big" });
  await until("it is prompted", () => fs.existsSync(fleet.env.ACP_LOG) && prompts().length === 1);
  await fleet.ok(["send", id, "MARK_SENT"]);
  expect((await fleet.closed(id)).state).toBe("succeeded");
  expect(await receipts(fleet, id)).toEqual(["queued", "delivered"]);
  expect(prompts()).toEqual(["MARK_RULES\n\nDO:wait"]);
  expect(heard().map(({ params }) => params)).toEqual(
    expect.arrayContaining([
      { sessionId: "s", configId: "m", value: "vendor/big" },
      expect.objectContaining({ prompt: [{ type: "text", text: "MARK_SENT" }] }),
    ]),
  );
});

test("a cancel is told to the agent, and closes its open question", async () => {
  const { fleet, post, heard } = await start();
  const id = await post("least", "DO:linger");
  await asks(fleet, id);
  const { git } = await fleet.show(id);
  expect((await fleet.json(["cancel", id])).runs).toMatchObject([{ state: "cancelled", question: null }]);
  expect(heard().slice(-2)).toMatchObject([
    { method: "session/cancel" },
    { result: { outcome: { outcome: "cancelled" } } },
  ]);
  expect(processesUnder(git.workspace)).toEqual([]);
});

test("a follow-up has only its own text and cost, or starts afresh with the earlier task", async () => {
  const { fleet, run, follow, prompts } = await start();
  const first = await run("able", "DO:bill");
  const second = await follow(first.id, "DO:bill");
  expect([first.cost_usd, second.cost_usd, second.warnings]).toEqual([0.25, 0.25, []]);
  expect(await fleet.logs(second.id)).not.toContain("Replayed.");

  const afresh = await follow((await run("least", "MARK_TASK")).id, "MARK_NEXT");
  expect(afresh).toMatchObject({ state: "succeeded", warnings: [expect.stringContaining("is gone")] });
  expect(prompts().at(-1)).toMatch(/MARK_TASK.*MARK_NEXT/s);
});

test("a cap holds through the gateway, or the run is refused or stopped", async () => {
  const { fleet, run } = await start();
  const { stderr } = await fleet.expect(2, ["run", "--agent", "least", "--max-usd", "1", "DO:hello"]);
  expect(stderr).toMatch(
    /would not go through the gateway, so a cap of \$1 cannot be enforced.*ANTHROPIC_API_KEY/s,
  );

  const capped = { max_usd: 1, permissions: "all" };
  const counted = { state: "succeeded", cost_usd: REPLY_USD };
  const evaded = {
    state: "failed",
    cost_usd: null,
    detail: expect.stringContaining("did not go through the gateway"),
  };
  expect(await run("keyed", "DO:model", capped)).toMatchObject(counted);
  expect(await run("plain", "work", capped)).toMatchObject(counted);
  expect(await run("keyed", "DO:linger", capped)).toMatchObject(evaded);
  expect(await run("aloof", "work", capped)).toMatchObject(evaded);
  for (const limit of [capped, { permissions: "all" }])
    expect(await run("keyed", "DO:rejected", limit)).toMatchObject({
      reason: "provider_error",
      detail: expect.stringContaining("rejected the credentials (401)"),
    });
  expect(await run("keyed", "DO:hello")).toMatchObject({ state: "succeeded" });
});
