import { expect, test } from "vitest";
import { aRun, asking, openDashboard, refusal } from "./support/daemon.tsx";

const paste = (text) => `\x1b[200~${text}\x1b[201~`;

test("an answer names the question that was shown, and a paste presses no key", async () => {
  const run = asking(aRun("asker"), "Bash: make");
  const { daemon, emit, shows, type } = openDashboard({ runs: [run] });
  await shows(/Bash: make/);
  type(`${paste("yes, xy")}N`);
  await shows(/denied for asker/);
  emit("run", asking(run, "Bash: make clean", "q2"));
  await shows(/make clean/);
  daemon.reply = refusal("conflict", "that question is over");
  type("y");
  await shows(/that question is over\n next step: do as it says/);
  daemon.reply = run;
  type("Duse npm\r");
  await shows(/denied for asker/);
  expect(daemon.posts).toEqual([
    [`runs/${run.id}/deny`, { question: "q1" }],
    [`runs/${run.id}/approve`, { question: "q2" }],
    [`runs/${run.id}/deny`, { question: "q2", message: "use npm" }],
  ]);
});

test("a question that does not fit is shown whole before it is approved", async () => {
  const run = asking(aRun("asker"), `Bash: ${"true\n".repeat(15)}the \x1b[8mcatch`);
  const { daemon, emit, shows, type } = openDashboard({ runs: [run] });
  expect(await shows(/cut short/)).not.toContain("catch");
  type("y");
  await shows(/the \\u001b\[8mcatch/);
  emit("run", asking(run, "another", "q2"));
  emit("run", aRun("second"));
  await shows(/1 active/);
  expect(daemon.posts).toEqual([]);
  type("y");
  await shows(/approved/);
  expect(daemon.posts).toEqual([[`runs/${run.id}/approve`, { question: "q1" }]]);
});

test("the form edits text, keeps it when it is refused, and selects the new run", async () => {
  const { daemon, emit, shows, type } = openDashboard({
    runs: [aRun("old")],
    reply: refusal("conflict", "the name is taken"),
  });
  await shows(/old/);
  type("n\r");
  await shows(/there is nothing to run/);
  type(`fix 👩‍👩‍👧\x7fbad word\x17\x17it\x01please \x05${paste("\rnow")}\tjob\t\t\t\tlots\t \r`);
  await shows(/"lots" is no amount/);
  type("\x1b[Z\x15$2\r");
  await shows(/please fix it now.*the name is taken/s);
  daemon.reply = aRun("job", { warnings: ["changes are left out"] });
  type("\r");
  await shows(/dispatched job\n warning: changes are left out/);
  emit("run", daemon.reply);
  await shows(/old.*▸ ● running +job/s);
  expect(daemon.posts.at(-1)).toEqual([
    "runs",
    { prompt: "please fix it\nnow", name: "job", max_usd: 2, interactive: true },
  ]);
});

test("r resumes or retries, c continues, and x asks first", async () => {
  const [cut, live, over] = [
    aRun("cut", { state: "interrupted" }),
    aRun("live"),
    aRun("over", { state: "succeeded" }),
  ];
  const { daemon, shows, type } = openDashboard({ runs: [cut, live], closed: [over] });
  await shows(/▸ ! interrupted.*r resume/s);
  for (const [keys, pattern] of [
    ["r", /queued for attempt/],
    ["jr", /only an interrupted run is resumed/],
    ["x", /Cancel live\?/],
    ["njx", /this run has succeeded: there is nothing to cancel/],
    ["r", /dispatched/],
    ["c", /Continue over/],
    ["more\r", /dispatched/],
    ["kxy", /made: running/],
  ]) {
    type(keys);
    await shows(pattern);
  }
  expect(daemon.posts).toEqual([
    [`runs/${cut.id}/resume`, {}],
    [`runs/${over.id}/retry`, {}],
    [`runs/${over.id}/continue`, { prompt: "more" }],
    [`runs/${live.id}/cancel`, {}],
  ]);
});

test("a approves with a reply, and f finishes only an interactive run, after asking", async () => {
  const [asker, seated] = [
    asking(aRun("asker"), "Bash: make"),
    aRun("seated", { interactive: true, started_at: new Date().toISOString() }),
  ];
  const { daemon, shows, type } = openDashboard({ runs: [asker, seated] });
  await shows(/Bash: make/);
  for (const [keys, pattern] of [
    ["ajust once\r", /approved/],
    ["f", /this run is headless: it finishes by itself/],
    ["jf", /Finish seated\?/],
    ["nfy", /made: running/],
  ]) {
    type(keys);
    await shows(pattern);
  }
  expect(daemon.posts).toEqual([
    [`runs/${asker.id}/approve`, { question: "q1", message: "just once" }],
    [`runs/${seated.id}/finish`, {}],
  ]);
});

test("a read-only token is offered no key that changes anything", async () => {
  const { daemon, shows, type } = openDashboard({
    runs: [asking(aRun("asker"), "Bash: make")],
    readOnly: true,
  });
  expect(await shows(/read-only/)).not.toMatch(/approve|n new|cancel/);
  type("y");
  await shows(/this token is read-only/);
  expect(daemon.posts).toEqual([]);
});
