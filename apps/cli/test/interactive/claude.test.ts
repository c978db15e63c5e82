import fs from "node:fs";
import path from "node:path";
import { REPLY_USD, read, signal, startInteractive, until, withTerminals } from "@warden/test-kit";
import { expect, test } from "vitest";

const steps = (model) => model.requests.filter(({ isSideRequest }) => !isSideRequest);

test("the trust dialog needs input, and the prompt and a message wait for a person's answer", async () => {
  const { fleet, model } = await withTerminals();
  const run = await startInteractive(fleet, { repo: fleet.repo("untrusted"), prompt: "SCRIPT:hello first" });
  const { question } = await run.is("needs_input");
  expect(question.text).toMatch(new RegExp(`warden attach ${run.id}.*trust`, "s"));
  expect(await run.send("then this")).toBe("queued");
  expect((await run.post("approve")).status).toBe(409);
  expect(model.requests).toEqual([]);

  await run.keys("Down");
  await run.shows(/❯ (\d\. )?Yes/);
  await run.keys("Enter");
  await until("both have arrived", () => steps(model).some(({ raw }) => /hello first.*then this/.test(raw)));
  await run.is("idle");
});

test("the user's own hooks and status line run, their settings stay, and a person can answer in the pane", async () => {
  const { fleet, model, repo } = await withTerminals();
  const file = path.join(fleet.home, ".claude/settings.json");
  const settings = JSON.stringify({
    statusLine: { type: "command", command: "grep -o total_cost_usd | sed 's/.*/my own line/'" },
    hooks: { Stop: [{ hooks: [{ type: "command", command: `touch '${fleet.file("stopped")}'` }] }] },
  });
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, settings);
  const run = await startInteractive(fleet, { repo, prompt: "SCRIPT:ask" });
  const { question } = await run.is("needs_input");
  await run.shows(/❯ 1\. Yes/);
  await run.keys("Escape");
  await run.is("idle");
  expect((await run.post("approve", { question: question.id })).status).toBe(409);

  expect(await run.send("!touch obeyed SCRIPT:hello")).toBe("delivered");
  await until("the user's hook has run", () => fs.existsSync(fleet.file("stopped")));
  await run.shows(/my own line/);
  expect(steps(model).at(-1).raw).toContain("Message: !touch obeyed");
  expect((await fleet.json(["finish", run.id])).git.commits).toBe(0);
  expect(read(file)).toBe(settings);
});

test("after /clear and a kill, resume goes on in the latest conversation, and the cost is that of all", async () => {
  const { fleet, model, repo } = await withTerminals();
  const run = await startInteractive(fleet, { repo, max_usd: 1, prompt: "SCRIPT:hello before" });
  const hasPaid = ({ activity, cost_usd }) =>
    activity === "idle" && Math.abs(cost_usd - model.requests.length * REPLY_USD) < 1e-6;
  const first = await fleet.when(run.id, "has counted every reply", hasPaid);
  await run.keys("/clear");
  await run.shows(/❯.\/clear/);
  await run.keys("Enter");
  await fleet.when(run.id, "has another conversation", ({ session_id }) => session_id !== first.session_id);
  expect(await run.send("SCRIPT:hello after")).toBe("delivered");
  await until("the model is asked", () => steps(model).length === 2);
  const second = await fleet.when(run.id, "has counted every reply", hasPaid);
  await until("the conversation is saved", () =>
    fs
      .readdirSync(path.join(fleet.home, ".claude/projects"), { recursive: true })
      .filter((name) => name.endsWith(`${second.session_id}.jsonl`))
      .some((name) => read(path.join(fleet.home, ".claude/projects", name)).includes("Hello.")),
  );

  signal(second.pid, "SIGKILL");
  await fleet.when(run.id, "is interrupted", ({ state }) => state === "interrupted");
  await run.post("resume");
  await run.is("idle");
  expect(await run.send("SCRIPT:hello again")).toBe("delivered");
  await until("the model is asked", () => steps(model).length === 3);
  expect(steps(model)[2].raw).toMatch(/hello after.*hello again/);
  expect(steps(model)[2].raw).not.toMatch(/hello before|You were interrupted/);
  await fleet.when(run.id, "has counted every reply", hasPaid);
});

test("the config's price counts for every reply, a title's and a subagent's too, and a follow-up pays only for its own", async () => {
  const prices = { own: { input: 10, output: 100, cache_read: 0, cache_write: 0 } };
  const { fleet, model, repo } = await withTerminals({ config: { prices } });
  // In a sandbox, where its transcripts are not at the paths that it names.
  const body = { repo, runtime: "bwrap", model: "own", max_usd: 1, prompt: "SCRIPT:sub" };
  const first = await startInteractive(fleet, body);
  const hasPaid = (since) => (run) =>
    run.activity === "idle" &&
    run.summary !== null &&
    Math.abs(run.cost_usd - (model.requests.length - since) * 0.015) < 1e-6;
  await until("the subagent has replied", () => steps(model).some(({ script }) => script === "hello"));
  await fleet.when(first.id, "has counted every reply", hasPaid(0));
  await first.post("finish");

  const before = model.requests.length;
  const { id } = await fleet.json(["continue", first.id, "SCRIPT:hello"]);
  expect((await fleet.when(id, "has counted its reply", hasPaid(before))).cost_usd).toBeGreaterThan(0);
  expect(steps(model).at(-1).raw).toMatch(/SCRIPT:sub.*SCRIPT:hello/);
});
