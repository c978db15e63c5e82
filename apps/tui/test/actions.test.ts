import { expect, test } from "vitest";
import { aRun, asking, openDashboard, refusal } from "./support/daemon.tsx";

const paste = (text) => `\x1b[200~${text}\x1b[201~`;

test("an answer names the question that was shown, and a paste presses no key", async () => {
  const run = asking(aRun("asker"), "Bash: make");
  const { daemon, emit, shows, type } = openDashboard({ runs: [run] });
  await shows(/Bash: make.*N deny/s);
  type(`${paste("yes, xy")}N`);
  await shows(/denied for asker/);
  emit("run", asking(run, "Bash: make clean", "q2"));
  await shows(/make clean.*y approve/s);
  daemon.reply = refusal("conflict", "that question is over");
  type("y");
  await shows(/that question is over\n next step: do as it says.*y approve/s);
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
  expect(await shows(/cut short.*y approve/s)).not.toContain("catch");
  type("y");
  await shows(/the \\u001b\[8mcatch/);
  emit("run", asking(run, "another", "q2"));
  emit("run", aRun("second"));
  await shows(/1 active.*y approve/s);
  expect(daemon.posts).toEqual([]);
  type("y");
  await shows(/approved/);
  expect(daemon.posts).toEqual([[`runs/${run.id}/approve`, { question: "q1" }]]);
});

test("a new question goes below, and a key that comes twice, or just as the question changes, approves nothing else", async () => {
  const [newer, older] = [
    aRun("newer", { activity_since: "2031-01-01T00:00:00Z" }),
    asking(aRun("older"), "Bash: one"),
  ];
  const { daemon, emit, shows, type, pressAsSoonAs } = openDashboard({ runs: [newer, older] });
  await shows(/▸ \? asks +older/);
  emit("run", asking(newer, "Bash: two", "q2"));
  await shows(/▸ \? asks +older[^\n]*\n +\? asks +newer/);
  type("L");
  await shows(/▸ \? needs_input +older[^\n]*\n +\? needs_input +newer.*y approve/s);
  type("Ljk");
  await shows(/inbox.*▸ \? asks +older.*y approve/s);
  type("yyjy");
  await shows(/approved for older/);
  pressAsSoonAs(({ selected }) => selected.run.question.id === "q3", "y");
  emit("run", asking(newer, "Bash: three", "q3"));
  await shows(/three.*y did nothing/s);
  expect(daemon.posts).toEqual([[`runs/${older.id}/approve`, { question: "q1" }]]);
});

test("a question that the list has only the start of is fetched, and can be approved only from its end", async () => {
  const whole = asking(aRun("asker"), `Bash: ${"true; ".repeat(4000)}the catch`);
  whole.question.rule = "Bash(true:*)";
  const listed = { ...whole, question: { ...whole.question, text: "Bash: true…", abridged: true } };
  const { daemon, shows, type } = openDashboard({ runs: [listed] });
  await shows(/cut short.*y approve/s);
  daemon.runs = [whole];
  type("y");
  await shows(/asker\) asks.*more ↓.*N deny/s);
  type("y");
  await shows(/there is more of it/);
  type("G");
  await shows(/the\s+catch.*y approve/s);
  type("A");
  await shows(/allow Bash\(true:\*\) for the rest of asker/);
  expect(daemon.posts).toEqual([]);
  type("y");
  await shows(/approved/);
  expect(daemon.posts).toEqual([[`runs/${whole.id}/approve`, { question: "q1", always: true }]]);
});

test("a message outlives a restart of the daemon and the end of its run, and goes into the follow-up", async () => {
  const run = aRun("talker");
  const { daemon, hangUp, shows, type } = openDashboard({ runs: [run] });
  await shows(/i send/);
  type("ihalf");
  Object.assign(daemon, {
    runs: [],
    closed: [{ ...run, state: "succeeded" }],
    refuses: refusal("daemon_unreachable", "gone"),
  });
  hangUp();
  await shows(/unreachable ✗.*half/s);
  type(" xy");
  Object.assign(daemon, { refuses: null, reply: refusal("conflict", "no agent is there") });
  await shows(/healthy ✓.*succeeded.*half xy/s);
  type(" more\r");
  await shows(/talker has ended meanwhile/);
  type("\x03c");
  await shows(/Continue talker.*half xy more/s);
  daemon.reply = null;
  type("\t\tsmall\te\r");
  await shows(/dispatched/);
  expect(daemon.posts.at(-1)).toEqual([
    `runs/${run.id}/continue`,
    { prompt: "half xy more", model: "small", permissions: "edits" },
  ]);
});

test("the form edits text, keeps it when it is refused, and selects the new run", async () => {
  const { daemon, emit, shows, type } = openDashboard({
    runs: [aRun("old")],
    reply: { ...refusal("conflict", "--pr is not for this"), next_step: "add --repo" },
  });
  await shows(/old/);
  type("n\r");
  await shows(/there is nothing to run/);
  type(`fix 👩‍👩‍👧\x7fbad word\x17\x17it\x01please \x05${paste("\rnow")}\tjob\t\t\t`);
  await shows(/▸Agent +default; Space for claude, pi\n/);
  type("  \t\t\x1b[D\tb\tnpm test\tw\tlots\t30\t \r");
  await shows(/▸Max USD.*"lots" is no amount/s);
  type("\x15$2\r");
  await shows(/▸Timeout.*30 has no unit\n next step: write 30s, 30m or 30h/s);
  type("m\r");
  await shows(/please fix it now.*▸Pull request.*Pull request is not for this\n next step: add Repository/s);
  daemon.reply = aRun("job", { warnings: ["changes are left out"] });
  type("\r");
  await shows(/dispatched job\n warning: changes are left out/);
  emit("run", daemon.reply);
  await shows(/old.*▸ ● running +job/s);
  expect(daemon.posts.at(-1)).toEqual([
    "runs",
    {
      ...{ prompt: "please fix it\nnow", name: "job", agent: "pi", permissions: "all", runtime: "bwrap" },
      ...{ check: "npm test", pr: true, watch: true, max_usd: 2, timeout: "30m", interactive: true },
    },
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
    ["rr", /queued for attempt/],
    ["jr", /only an interrupted run is resumed/],
    ["x", /Cancel live\?/],
    ["njx", /this run has succeeded: there is nothing to cancel.*r retry/s],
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

test("a approves with a reply, f and b are for an interactive run, and I and t for one that is headless", async () => {
  const [asker, seated] = [
    asking(aRun("asker", { harness: "claude" }), "Bash: make"),
    aRun("seated", { interactive: true, started_at: new Date().toISOString() }),
  ];
  const { daemon, shows, type } = openDashboard({
    runs: [asker, seated],
    reply: aRun("made", { receipt: "queued", detail: "held" }),
  });
  await shows(/Bash: make.*y approve/s);
  for (const [keys, pattern] of [
    ["ajust once\r", /approved/],
    ["f", /this run is headless: it finishes by itself/],
    ["jf", /Finish seated\?/],
    ["nfy", /made: running/],
    ["bgo on\r", /seated goes on headless/],
    ["kIstop\r", /queued: held/],
    ["ty", /asker is interactive now/],
  ]) {
    type(keys);
    await shows(pattern);
  }
  expect(daemon.posts).toEqual([
    [`runs/${asker.id}/approve`, { question: "q1", message: "just once" }],
    [`runs/${seated.id}/finish`, {}],
    [`runs/${seated.id}/handback`, { prompt: "go on" }],
    [`runs/${asker.id}/send`, { text: "stop", interrupt: true }],
    [`runs/${asker.id}/takeover`, {}],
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
