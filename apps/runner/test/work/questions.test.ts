import fs from "node:fs";
import { read, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { startClaude, startStandIn } from "../support/agents.ts";

const ASK = { work: { permissions: "ask" } };
const COMMAND = "sh -c 'echo yes > asked.txt'";
const DONE = { text: "Done." };

test("ask: waits for an answer to that question, and the first one counts", async () => {
  const run = await startClaude("SCRIPT:ask", ASK);
  const question = await run.asked();
  expect(question).toMatchObject({ text: `Bash: ${COMMAND}`, tool: "Bash", input: { command: COMMAND } });
  expect(run.data("question")).toEqual([question]);
  run.answer("stale", true);
  run.answer(question.id, false);
  run.answer(question.id, true);
  const status = await run.ended();
  expect(status).toMatchObject({ question: null, outcome: { failure: null } });
  expect(status.denials).toHaveLength(1);
  expect(fs.existsSync(run.file("asked.txt"))).toBe(false);
  expect(run.data("answer")).toEqual([
    { question_id: question.id, allow: false, actor: "ann", message: null },
  ]);
});

test("edits: edits and allow rules pass, and the rest is denied and listed", async () => {
  const allowed = "sh -c 'echo \"a, b) c\" > ruled'";
  const steps = ["echo x > edited", allowed, COMMAND].map((shell) => ({ text: "Go.", shell }));
  const work = { permissions: "edits", allow: ["-x", `Bash(${allowed.replace(")", "\\)")})`] };
  const run = await startClaude("SCRIPT:mixed", { work, scripts: { mixed: [...steps, DONE] } });
  expect((await run.ended()).denials).toEqual([{ tool: "Bash", text: COMMAND }]);
  expect(fs.readdirSync(run.place.cwd).sort()).toEqual(["edited", "ruled"]);
});

test("a question to the user gets the operator's words", async () => {
  const options = ["Tabs", "Spaces"].map((label) => ({ label, description: label }));
  const input = { questions: [{ question: "Which?", header: "Indent", multiSelect: false, options }] };
  const scripts = { which: [{ text: "Hm.", tool: { name: "AskUserQuestion", input } }, DONE] };
  const run = await startClaude("SCRIPT:which", { ...ASK, scripts });
  const question = await run.asked();
  expect(question.text).toBe("AskUserQuestion: Which? (Tabs / Spaces; approve takes the first)");
  run.answer(question.id, true, "tabs, please");
  await run.ended();
  expect(run.data("tool_result")[0].output).toContain("tabs, please");
});

test("several prompts are put one at a time, and a withdrawn one is cleared", async () => {
  const run = startStandIn(
    `say(init, ask("a", "one\\x1b[2K"), ask("b", "two"));
    onInput(({ response }) => response && fs.appendFileSync("answers", response.request_id));
    process.on("SIGUSR2", () => say({ type: "control_cancel_request", request_id: "b" }));
    fs.writeFileSync("pid", String(process.pid));`,
    ASK,
  );
  const first = await run.asked();
  expect(first.text).toBe("Bash: one\\u001b[2K");
  run.answer("b", true);
  run.answer("a", true);
  expect((await run.asked(first)).id).toBe("b");
  await until("the answer arrives", () => read(run.file("answers")));
  process.kill(Number(read(run.file("pid"))), "SIGUSR2");
  await run.when("it works on", ({ activity, question }) => activity === "working" && question === null);
  expect(read(run.file("answers"))).toBe("a");
  expect(run.data("question_withdrawn")).toEqual([{ question_id: "b" }]);
});
