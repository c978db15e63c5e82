import stringWidth from "string-width";
import { expect, test } from "vitest";
import { KEY_GROUPS } from "../src/keys/key-table.ts";
import { aRun, asking, openDashboard, refusal } from "./support/daemon.tsx";

const DAMAGE = refusal("store_degraded", "a line of closed is damaged");

test("the header counts, those in need come first, and the selection stays on its run", async () => {
  const [one, two, three] = ["one", "two", "three"].map((name) => aRun(name));
  const closed = [aRun("past", { state: "failed", reason: "exit_code", exit_code: 3 })];
  const { emit, shows, type } = openDashboard({ runs: [one, two, three], closed });
  await shows(/3 active/);
  type("L");
  await shows(/3 active {2}1 closed +\$1\.50\+ of \$50 today {2}healthy ✓/);
  type("j");
  await shows(/▸ ● running +two/);
  emit("run", asking(three, "Bash: make"));
  await shows(/1 needs you.*\? needs_input +three.*one.*▸ ● running +two.*✗ failed \(exit 3\) +past/s);
  type(" ");
  await shows(/▸ \? needs_input.*y approve {2}N deny/s);
  type("G\x1b[A");
  await shows(/▸ ● running +two/);
  emit("run", { ...two, state: "succeeded", ended_at: "2031-01-01T00:00:00Z" });
  await shows(/2 closed.*▸ ✓ succeeded +two.*r retry {2}c continue/s);
});

test("degraded keeps the last fleet with its age, and recovers", async () => {
  const { daemon, emit, hangUp, shows } = openDashboard({ runs: [aRun("kept")] });
  await shows(/kept/);
  emit("error", DAMAGE);
  await shows(
    /degraded ●.*session store degraded — run warden doctor.*last complete fleet, \d+s old.*is damaged.*kept/s,
  );
  daemon.runs = [aRun("fresh")];
  hangUp();
  await shows(/unreachable ✗.*kept/s);
  expect(await shows(/healthy ✓.*fresh/s)).not.toMatch(/kept|degraded|last complete/);
});

test.each([
  [{ damage: DAMAGE }, /degraded ●.*cannot be read: a line of closed is damaged.*do as it says/s],
  [{ refuses: refusal("unauthorized", "the token is revoked") }, /unauthorised ✗.*the token is revoked/s],
])("with no earlier fleet it shows the error, and no count: %j", async (daemon, pattern) => {
  expect(await openDashboard(daemon).shows(pattern)).not.toMatch(/no runs|0 active/i);
});

test("a blind tmux has its own chip, and a whole fleet may be empty", async () => {
  const checks = [{ name: "sight", status: "fail", detail: "blind: tmux is stuck", next_step: "wait" }];
  await openDashboard({ checks }).shows(/tmux blind ◐.*tmux is stuck.*No runs yet/s);
});

test("1,000 runs scroll and filter", async () => {
  const runs = Array.from({ length: 1000 }, (_, n) =>
    aRun(`job-${n}`, { tags: n % 100 === 7 ? ["Rare"] : [] }),
  );
  const { shows, type } = openDashboard({ runs });
  await shows(/1000 active.*1\/1000/s);
  type("Gkk");
  await shows(/998\/1000.*▸ ● running +job-997/s);
  type("/rare job-9\r");
  expect((await shows(/▸ ● running +job-907/)).match(/● running +job/g)).toHaveLength(1);
  type("/x");
  await shows(/Nothing that is listed matches/);
  type("\x1b");
  await shows(/1\/1000/);
});

test("the pane has output, events, diff and details, and scrolls", async () => {
  const { shows, type } = openDashboard({
    runs: [
      aRun("work", { git: { branch: "warden/work", head: null, base: "abc", workspace: null, error: null } }),
    ],
    logs: Array.from({ length: 50 }, (_, n) => `line ${n}\n`).join(""),
    events: [{ seq: 1, time: "2030-01-01T00:00:00Z", type: "text", data: { text: "an event" } }],
    diff: "diff --git a/a.txt b/a.txt\nindex 1..2\n--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n--- old\n+new\u202e\n",
  });
  await shows(/line 49/);
  type("\x1b[H");
  expect(await shows(/paused.*line 0\n/s)).not.toContain("line 49");
  type("\x1b[F");
  await shows(/line 49/);
  type("\t");
  await shows(/text +an event/);
  type("d");
  await shows(/^ ── a\.txt\n @@ -1 \+1 @@\n +1 --- old\n +1 \+new\\u202e$/m);
  type("\t");
  await shows(/branch +warden\/work/);
});

test.each([
  [80, 24],
  [40, 12],
  [150, 30],
])("hostile and wide text stays inside a screen of %ix%i", async (columns, rows) => {
  const hostile = `\x1b[2J\x1b]0;title\x07\x9b1m\b\x0e\t${"漢字👩‍👩‍👧e\u0301".repeat(40)}`;
  const run = aRun(`名前${hostile}\nmore`, { prompt: hostile, detail: hostile });
  const logs = `${hostile}\n10%\r100%\r\nthe end\x1b[`;
  const { shows, frame, type } = openDashboard({ runs: [run, aRun("plain")], logs }, { columns, rows });
  const check = (screen) => {
    expect(screen.split("\n")).toHaveLength(rows);
    expect(Math.max(...screen.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(columns);
    expect(frame().replace(/\p{Cc}\[\d+m|\n/gu, "")).not.toMatch(/\p{Cc}/u);
  };
  const screen = await shows(/ 100%\n.*the end/);
  check(screen);
  const dividers = screen
    .split("\n")
    .flatMap((line) => (line.includes("│") ? stringWidth(line.split("│")[0]) : []));
  expect(new Set(dividers).size).toBe(columns === 150 ? 1 : 0);
  type(`n\x1b[200~${hostile}\x1b[201~`);
  check(await shows(/New run.*Repository/s));
});

test("the help lists the whole key table on two small screens", async () => {
  const { shows, type } = openDashboard({});
  await shows(/No runs yet/);
  type("?");
  const first = await shows(/Keys.*more ↓/);
  type(" ");
  const both = first + (await shows(/quit; runs go on/));
  for (const { help = "" } of KEY_GROUPS.flatMap(([, keys]) => keys)) expect(both).toContain(help);
});

test("the events of a closed run take in what is done to it later", async () => {
  const run = aRun("over", { state: "succeeded" });
  const event = (seq, type) => ({ seq, type, time: run.created_at, data: {} });
  const { daemon, emit, shows, type } = openDashboard({ closed: [run], events: [event(1, "delivery")] });
  await shows(/over/);
  type("\t");
  await shows(/delivery/);
  daemon.events.push(event(2, "verdict"));
  emit("run", run);
  await shows(/delivery.*verdict/s);
});
