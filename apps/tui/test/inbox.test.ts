import { expect, test } from "vitest";
import { aChange, aRun, asking, openDashboard } from "./support/daemon.tsx";

const PATCH = `diff --git "a/a\\tb.txt" "b/a\\tb.txt"
--- "a/a\\tb.txt"
+++ "b/a\\tb.txt"
@@ -7,2 +9,2 @@
 kept
--- gone
+++ come
diff --git a/old name.txt b/old name.txt
deleted file mode 100644
--- a/old name.txt\t
+++ /dev/null
@@ -1 +0,0 @@
-only
\\ No newline at end of file
`;

test("the inbox has each thing that waits once, above what is under way, and offers only what can work", async () => {
  const pr = { number: 7, state: "open", url: "https://forge.test/7", ci: "failed", failed_checks: ["unit"] };
  const [first, good] = aChange("good", { check: { status: "passed" }, pr, tags: ["try"] });
  const second = aRun("good", { state: "succeeded", change_id: good.id });
  good.runs.push(second.id);
  const [, rival] = aChange("rival", {
    tags: ["try"],
    conflicts: [{ with: "main", change_id: null, files: ["a"] }],
  });
  const [, red] = aChange("red", { state: "blocked", reason: "check_failed", detail: "it fails" });
  const turn = aRun("turn", { interactive: true, activity: "idle" });
  const { daemon, shows, type } = openDashboard(
    {
      runs: [aRun("busy"), turn, asking(aRun("asker"), "Bash: make")],
      closed: [second, first],
      changes: [good, rival, red],
    },
    { columns: 90, rows: 30 },
  );
  const screen = await shows(/5 need you {2}1 active/);
  expect(
    screen
      .split("\n")
      .slice(2, 9)
      .map((line) => line.replace(/[ ╌]+/g, " ").trim()),
  ).toEqual([
    "▸ ? asks asker Bash: make",
    `◐ your turn turn ${turn.prompt}`,
    "! blocked red +4 -2 $1.25 it fails",
    "◆ ready good passed +4 -2 $1.25 #7 title of good",
    "◆ ready rival +4 -2 $1.25 conflicts with main",
    "Under way",
    expect.stringContaining("● running busy"),
  ]);
  type("jjj");
  expect(
    await shows(/#7 open, CI failed \(unit\).*l land {2}m merge {2}c continue {2}w watch/s),
  ).not.toContain("propose");
  type("wy");
  await shows(/watching/);
  type("=");
  await shows(/Compare.*▸ ◆ ready +good +claude +passed +\$1\.25 +1m1s.*rival/s);
  type("j\r");
  expect(await shows(/▸ ◆ ready +rival.*conflicts with main in a/s)).not.toContain("m merge");
  expect(daemon.posts).toEqual([[`runs/${second.id}/watch`, {}]]);
});

test("a tip that moves under a key is not landed by it, and the question then says that it has moved", async () => {
  const [[run, change], [, other]] = [aChange("moving"), aChange("other")];
  const { daemon, emit, shows, type, pressAsSoonAs } = openDashboard({
    closed: [run],
    changes: [change, other],
    reply: { landings: [] },
  });
  await shows(/aaaaaaa for main/);
  pressAsSoonAs(({ selected }) => selected.change.head === "bbbbbbb2", "l");
  daemon.changes = [{ ...change, head: "bbbbbbb2" }, other];
  emit("run", run);
  await shows(/l did nothing/);
  await shows(/l land/);
  type("l");
  await shows(/It has moved on from aaaaaaa since you opened it.*Land moving on main\? +bbbbbbb/s);
  type("yy");
  await shows(/▸ ◆ ready +other.*moving was queued/s);
  expect(daemon.posts).toEqual([["landings", { runs: [run.id], head: "bbbbbbb2" }]]);
});

test("the work so far of an agent that has ended its turn is merged only as it was shown", async () => {
  const [first, change] = aChange("talk", { state: "working", reason: "idle" });
  const run = { ...first, state: "running", activity: "idle", interactive: true };
  const { daemon, emit, shows, type, pressAsSoonAs } = openDashboard(
    { runs: [run], changes: [change], reply: { branch: "main", warnings: [] } },
    { columns: 120, rows: 24 },
  );
  await shows(/your turn.*m merge/s);
  pressAsSoonAs(({ selected }) => selected.change.head === "bbbbbbb2", "m");
  daemon.changes = [{ ...change, head: "bbbbbbb2" }];
  emit("run", { ...run, activity_since: run.created_at });
  await shows(/m did nothing/);
  await shows(/m merge/);
  type("m");
  await shows(/It has moved on from aaaaaaa.*Merge talk\? +bbbbbbb/s);
  type("y");
  await shows(/talk is merged into main/);
  expect(daemon.posts).toEqual([[`runs/${run.id}/merge`, { head: "bbbbbbb2", into: "/app" }]]);
});

test("comments are kept by file, side and line, can be changed, and go as one follow-up", async () => {
  const [run, change] = aChange("work");
  const { daemon, shows, type } = openDashboard({ closed: [run], changes: [change], diff: PATCH });
  await shows(/come.*Enter review/s);
  const steps = [
    ["\r", /▸── diff/],
    ["\r", /a comment goes on a line of code/],
    ["jjj\rwhy?\r", /▸ +8 --- gone\n +▌ you: why\?/],
    ["jj\rno\r", /▸ +10 \+\+\+ come\n +▌ you: no/],
    ["\r\x15\r", /1 comment so far/],
    ["]jjj\rkeep it\r", /-only\n +▌ you: keep it/],
    ["q", /lose the 2 comments/],
    ["nl", /You have not sent 2 comments/],
    ["nSall in all\r", /dispatched/],
  ];
  for (const [keys, pattern] of steps) {
    type(keys);
    await shows(pattern);
  }
  const [[route, { prompt }], ...others] = daemon.posts;
  expect([route, others]).toEqual([`runs/${run.id}/continue`, []]);
  expect(prompt).toMatch(
    /aaaaaaa1, and left 2 comments.*all in all.*b\.txt:8 \(a line that you deleted\).*\n-- gone\n.*why\?.*\nold name\.txt:1 .*keep it$/s,
  );
});

test("a plan shows what waits on what", async () => {
  const schema = aRun("schema", { state: "succeeded" });
  const api = aRun("api", { after: [schema.id] });
  const pages = aRun("pages", { state: "queued", waiting_for: "dependency", after: [schema.id, api.id] });
  const { shows, type } = openDashboard({ runs: [api, pages], closed: [schema] });
  await shows(/○ waiting +pages +after api: .* plan /s);
  type("\x1b[Z");
  await shows(
    /schema +✓ succeeded.*\n › └ api +● running +after ✓ schema\n +└ pages +○ waiting +after ✓ schema, ● api/,
  );
});
