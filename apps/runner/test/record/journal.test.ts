import fs from "node:fs";
import { read, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { startStandIn } from "../support/agents.ts";

test("a secret reaches no file, whole or cut", async () => {
  const env = {
    MY_TOKEN: 'hush"hush\\value',
    PEM_KEY: "hush-line-one\nhush-line-two",
    DB: "pg://u:hush-pass@db/x",
  };
  const run = startStandIn(
    `const all = [process.env.MY_TOKEN, process.env.PEM_KEY, process.env.DB].join(" ");
    const call = { type: "tool_use", id: "t", name: "Other", input: { [all]: all } };
    say(init, text(all), text("x".repeat(15994) + all), { type: "assistant", message: { content: [call] } });
    say(ask("a", "x".repeat(494) + all), result({ result: all }), init);
    console.error(all);`,
    { env, work: { permissions: "edits" } },
  );
  await run.ended();
  const { status, report, harnessStream } = run.folder;
  for (const file of [status, report, harnessStream, run.folder.run.output]) {
    expect(read(file)).toContain("[redacted]");
    expect(read(file)).not.toContain("hush");
  }
});

test("events are bounded, and the harness's own lines are whole", async () => {
  const run = startStandIn(`
    const input = { list: Array(100000).fill("item"), deep: JSON.parse("[".repeat(500) + "]".repeat(500)) };
    say(init, text("y".repeat(2e6)), { type: "assistant", message: { content: [{ type: "tool_use", input }] } });
    say(result());`);
  await run.ended();
  expect(run.events().map(({ type }) => type)).toEqual(["session", "text", "tool_call"]);
  expect(fs.statSync(run.folder.report).size).toBeLessThan(64_000);
  expect(read(run.folder.harnessStream).includes("y".repeat(2e6))).toBe(true);
});

test("while no file can be written the cap holds, and nothing is lost afterwards", async () => {
  const blocked = ({ report, harnessStream, run }) => [report, harnessStream, run.output];
  const run = startStandIn(
    `process.on("SIGTERM", () => { fs.writeFileSync("stopped", ""); process.exit(143); });
    say(init, text("kept"), result({ total_cost_usd: 2 }), init);
    stayAlive();`,
    {
      maxUsd: 1,
      prepare(folder) {
        for (const file of blocked(folder)) fs.symlinkSync(`${folder.dir}/missing/file`, file);
      },
    },
  );
  await run.created("stopped");
  await until("only the runner and its script are left", async () => (await run.processes()).length === 2);
  expect(fs.existsSync(run.folder.status) && JSON.parse(read(run.folder.status)).sessionId).toBeFalsy();
  for (const file of blocked(run.folder).reverse()) fs.rmSync(file);
  expect((await run.ended()).outcome.failure.reason).toBe("budget_exceeded");
  expect(run.data("text")).toEqual([{ text: "kept" }]);
  expect(run.output()).toContain("kept");
});
