import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { Fleet, LAUNCHER, processesUnder, startFleet, until, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { connect } from "./mcp-client.ts";

const READ_ONLY =
  "store_health fleet_health list_agents list_runs list_runs_brief get_run get_spend get_logs get_events get_diff wait_for_run wait_for_runs list_changes compare_changes";
const CHANGING =
  "dispatch_run dispatch_plan send_message cancel_run resume_run continue_run retry_run deliver_run merge_child land_changes watch_change unwatch_change discard_change";

test("the tools are described, and a stopped daemon, bad input, a weak token or a damaged store is a tool error", async () => {
  const fleet = new Fleet();
  const { tools, call, failure } = await connect(fleet);
  const named = (holds) =>
    tools.flatMap(({ name, annotations }) => (holds(annotations) ? name : [])).join(" ");
  expect([named((hints) => hints.readOnlyHint), named((hints) => !hints.readOnlyHint)]).toEqual([
    READ_ONLY,
    CHANGING,
  ]);
  expect(named((hints) => hints.destructiveHint)).toBe(
    "dispatch_run dispatch_plan cancel_run resume_run continue_run retry_run land_changes watch_change",
  );
  for (const tool of tools) {
    const schema = { type: "object" };
    expect(tool).toMatchObject({
      description: expect.stringContaining("Use it"),
      inputSchema: schema,
      outputSchema: schema,
    });
  }
  // The list takes up the context of every agent that is given it.
  const sizeOf = (part) => JSON.stringify(tools.map(part)).length;
  expect(Math.max(...tools.map(({ description }) => description.length))).toBeLessThanOrEqual(120);
  expect(sizeOf(({ description, inputSchema }) => [description, inputSchema])).toBeLessThan(26_000);
  expect(sizeOf((tool) => tool)).toBeLessThan(110_000);
  expect(JSON.stringify(tools)).not.toContain("\\\\0");
  expect(await failure("list_runs")).toMatch(/^no daemon is running.*\nnext step: .*warden daemon start/);

  await fleet.start();
  expect(await failure("dispatch_run", { comand: ["true"] })).toContain('the closest is "command"');
  const { id } = await call("dispatch_run", { command: ["true"] });
  await call("wait_for_run", { id });
  expect((await call("list_runs_brief")).runs).toEqual([
    { id, name: null, agent: "shell", status: "succeeded", task: "true", cost_usd: null },
  ]);
  expect((await call("list_agents")).agents).toContainEqual(
    expect.objectContaining({ name: "claude", supports: expect.stringContaining("interactive") }),
  );
  expect((await call("fleet_health")).checks.map(({ name }) => name)).toContain("agent store");
  expect((await call("get_spend")).total.runs).toBe(0);
  expect(await failure("send_message", { id, text: "hello" })).toContain("cannot be steered");

  const { token } = await fleet.json(["token", "add", "viewer", "--read-only"]);
  const viewer = await connect(fleet, { WARDEN_URL: fleet.daemon.url, WARDEN_TOKEN: token });
  expect(await viewer.call("get_run", { id })).toEqual(await fleet.show(id));
  expect(await viewer.failure("dispatch_run", { command: ["true"] })).toContain("token:viewer is read-only");

  await fleet.stop();
  fs.rmSync(fleet.inData("agents-db", "closed", "meta.json"));
  await fleet.start();
  expect(await call("store_health")).toMatchObject({ healthy: false, repair_available: true });
  expect(await failure("list_runs")).toMatch(/\nnext step: .*warden/);
});

test("a client takes runs from dispatch to delivery, in bounded pages, and its waits time out or are cancelled", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  fleet.git(fleet.dir, "init", "--bare", "remote.git");
  fleet.git(repo, "remote", "add", "origin", fleet.file("remote.git"));
  const { call } = await connect(fleet);
  async function allPages(tool, id, field, goesOn) {
    let text = "";
    for (let page = { next_offset: 0, [goesOn]: true }; page[goesOn]; text += page[field]) {
      page = await call(tool, { id, offset: page.next_offset });
    }
    return text;
  }

  const command = ["sh", "-c", "yes 'é🦊' | head -n 7000 | tee b.txt", "x".repeat(100_000)];
  const { id, ...run } = await call("dispatch_run", { command, repo, timeout: "5m" });
  expect(run).toMatchObject({ trigger: "mcp", timeout_ms: 300_000 });
  expect(run.command[3]).toContain("[cut from 100000 characters]");
  expect(await call("wait_for_run", { id })).toMatchObject({ state: "succeeded", timed_out: false });
  expect(await allPages("get_logs", id, "text", "more")).toBe("é🦊\n".repeat(7000));
  expect((await call("get_logs", { id, tail: 1 })).text).toBe("é🦊\n");
  expect(await allPages("get_diff", id, "patch", "truncated")).toBe((await fleet.ok(["diff", id])).stdout);
  expect(await call("get_events", { id, after: 1, limit: 2 })).toMatchObject({ next_after: 3, more: true });

  const next = await call("continue_run", { id, command: ["touch", "c.txt"] });
  expect(await call("wait_for_run", { id: next.id })).toMatchObject({ trigger: "mcp", continued_from: id });
  await call("deliver_run", { id: next.id, publish_base: true });
  expect(fleet.git(fleet.file("remote.git"), "ls-tree", "--name-only", run.git.branch)).toBe(
    "a.txt\nb.txt\nc.txt",
  );

  const sleeper = await fleet.running(await fleet.sh("sleep 300"));
  expect(await call("wait_for_run", { id: sleeper.id, timeout: "100ms" })).toMatchObject({ timed_out: true });
  const server = processesUnder(fleet.dir).find((pid) =>
    fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").endsWith("mcp\0"),
  );
  const descriptors = () => fs.readdirSync(`/proc/${server}/fd`).length;
  const leaving = new AbortController();
  const progress = [];
  const options = { signal: leaving.signal, onprogress: ({ message }) => progress.push(message) };
  const waiting = call("wait_for_run", { id: sleeper.id, timeout: "1h" }, options);
  await until("it reports progress", () => progress.some((message) => message.includes("is running")));
  const whileWaiting = descriptors();
  leaving.abort();
  await expect(waiting).rejects.toThrow();
  await until("it lets go of its stream", () => descriptors() < whileWaiting);

  await fleet.reboot();
  const again = await connect(fleet);
  expect((await again.call("wait_for_run", { id: sleeper.id })).state).toBe("interrupted");
  expect((await again.call("resume_run", { id: sleeper.id })).attempt).toBe(2);
  expect((await again.call("cancel_run", { id: sleeper.id })).state).toBe("cancelled");

  await fleet.ok(["queue", "pause"]);
  await fleet.batch(Array(60).fill({ command: ["echo", "y".repeat(2000)] }));
  const listed = new Set();
  for (let cursor: string; cursor !== null; ) {
    const page = await again.call("list_runs", { state: "queued", limit: 1000, cursor });
    for (const each of page.runs) listed.add(each.id);
    cursor = page.next_cursor;
  }
  expect(listed.size).toBe(60);
});

test("Claude Code, given `warden mcp`, dispatches a child run and reads its output", async () => {
  const use = (name, input) => ({ text: "Next.", tool: { name: `mcp__warden__${name}`, input } });
  const delegate = [
    use("dispatch_run", { name: "sum", command: ["sh", "-c", "echo the answer is $((6 * 7))"] }),
    use("wait_for_run", { id: "sum" }),
    use("get_logs", { id: "sum" }),
    { text: "Done." },
  ];
  const { fleet, model, repo } = await withAgents({ scripts: { delegate }, config: { max_concurrent: 1 } });
  const register = ["mcp", "add", "--scope", "user", "warden", "--", process.execPath, LAUNCHER, "mcp"];
  execFileSync("claude", register, { env: fleet.env, cwd: repo });

  const parent = await fleet.closed(
    await fleet.post({ repo, prompt: "SCRIPT:delegate", allow: ["mcp__warden", "Bash"] }),
  );
  expect(parent.state, await fleet.logs(parent.id)).toBe("succeeded");
  expect(await fleet.show("sum")).toMatchObject({ parent_id: parent.id, trigger: "mcp", git: { repo } });
  expect(model.requests.at(-1).raw).toContain("the answer is 42");
});
