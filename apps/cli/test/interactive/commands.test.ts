import { fileURLToPath } from "node:url";
import {
  lines,
  processesUnder,
  read,
  signal,
  startFleet,
  startInteractive,
  until,
  untilGone,
  writeScript,
} from "@warden/test-kit";
import { expect, test } from "vitest";

const STAND_IN = fileURLToPath(new URL("stand-in.mjs", import.meta.url));
const SHELL = { command: ["bash", "--norc"], env: { PS1: "$ " } };

test("a shell has a real terminal, takes messages and Ctrl-C, and finish keeps its work", async () => {
  const fleet = await startFleet({ dataName: "it's #(id) 100%d" });
  const repo = fleet.repo();
  const run = await startInteractive(fleet, { ...SHELL, repo });
  expect(await run.send("test -t 0 && printf '\\033[31mred\\033[0m %s\\n' $TERM | tee b.txt")).toBe(
    "unconfirmed",
  );
  await run.logged("\nred screen-256color\n");
  expect((await fleet.show(run.id)).activity).toBe("unknown");

  await run.send("echo nap$((1+1)); sleep 100");
  await run.shows(/nap2/);
  await run.keys("C-c");
  await run.send("echo awake$((1+1))");
  await run.logged("awake2");

  const closed = await fleet.json(["finish", run.id]);
  expect(closed).toMatchObject({ state: "succeeded", interactive: true, exit_code: null });
  expect(fleet.git(repo, "show", `${closed.git.branch}:b.txt`)).toContain("red");
  expect(await fleet.logs(run.id)).not.toContain("\x1b");
  expect((await fleet.ok(["logs", "--raw", run.id])).stdout).toContain("\x1b[31mred");
  expect((await fleet.expect(2, ["finish", run.id])).stderr).toContain("has succeeded");
  const { id: headless } = await fleet.json(["continue", run.id, "--no-interactive", "--", "sleep", "100"]);
  expect((await fleet.expect(2, ["finish", headless])).stderr).toContain("is headless");
});

test("the log has the first byte and the last, and the exit code and the timeout hold", async () => {
  const fleet = await startFleet();
  const long = await fleet.sh("seq 30000; printf end; exit 3", { interactive: true });
  const timed = await fleet.post({ ...SHELL, interactive: true, timeout: "1s" });
  expect(await fleet.closed(long)).toMatchObject({ state: "failed", reason: "exit_code", exit_code: 3 });
  const numbers = Array.from({ length: 30000 }, (_, index) => index + 1);
  expect(await fleet.logs(long)).toBe(`${numbers.join("\n")}\nend\n`);
  expect(await fleet.closed(timed)).toMatchObject({ state: "failed", reason: "timed_out" });
});

test("messages arrive once and as text: after a slow paste, in copy mode, and never into a dialog", async () => {
  const fleet = await startFleet();
  const record = fleet.file("turns");
  const heard = () => lines(read(record)).map((line) => JSON.parse(line));
  const run = await startInteractive(fleet, { command: [process.execPath, STAND_IN, record] });
  await run.shows(/ready>/);

  await run.send("one\ntwo\nthree");
  await run.send("C-c");
  await run.send("a\x1b[201~\x03b; #(id)");
  await until("three turns", () => heard().length === 3);
  await run.tmux("copy-mode");
  await run.send("scrolled\nup");
  await until("four turns", () => heard().length === 4);
  expect(heard()).toEqual(["one\ntwo\nthree", "C-c", "ab; #(id)", "scrolled\nup"].map((turn) => ({ turn })));

  await run.send("ask");
  await run.shows(/❯ Yes/);
  expect(await run.send("status?")).toBe("queued");
  const { question } = await run.is("needs_input");
  expect(question.text).toContain(`warden attach ${run.id}`);
  expect(question.text).toContain("Delete everything?");
  expect((await fleet.expect(2, ["approve", run.id])).stderr).toContain(`warden attach ${run.id}`);
  expect(heard().slice(4)).toEqual([{ turn: "ask" }]);

  await run.keys("Enter");
  await until("the held message arrives", () => heard().length === 7);
  expect(heard().slice(5)).toEqual([{ answered: "Yes" }, { turn: "status?" }]);
});

test("a harness with no signal and a screen of its own is unknown, is not typed to, and its text is logged", async () => {
  const fleet = await startFleet();
  const typed = fleet.file("typed");
  writeScript(fleet.file("bin/claude"), `echo 'Something new'; head -n 1 > '${typed}'`);
  const run = await startInteractive(fleet, { prompt: "hello" });
  const sending = run.post("send", { text: "anyone?" });
  await run.logged("Something new");
  expect((await fleet.show(run.id)).activity).toBe("unknown");
  expect(read(typed)).toBe("");
  await run.post("finish");
  expect((await sending).status).toBe(409);
});

test("a run whose tmux server is killed is interrupted, and can be resumed", async () => {
  const fleet = await startFleet();
  const run = await startInteractive(fleet, SHELL);
  await run.logged("$");
  const { pid } = await fleet.show(run.id);
  signal((await fleet.health()).tmux.server_pid, "SIGKILL");
  await untilGone(pid);
  await fleet.when(run.id, "is interrupted", ({ state }) => state === "interrupted");
  await run.post("resume");
  await fleet.running(run.id);
  await run.send("exit 0");
  expect(await fleet.closed(run.id)).toMatchObject({ state: "succeeded", attempt: 2 });
  await fleet.stop();
  await until("nothing is left", () => processesUnder(fleet.dir).length === 0);
});
