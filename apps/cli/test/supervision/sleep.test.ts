import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { awaitFile, processesUnder, signal, startFleet, until, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";

const INIT = JSON.stringify({ type: "system", subtype: "init", session_id: "s" });
const RESULT = JSON.stringify({ type: "result", subtype: "success", is_error: false, result: "Done." });
const LIMIT_MS = 6000;

test("time asleep counts towards neither stall_timeout nor --timeout, in this attempt or the next", async () => {
  const limit = `${LIMIT_MS}ms`;
  const fleet = await startFleet({ config: { stall_timeout: limit } });
  writeScript(fleet.file("bin", "claude"), `echo '${INIT}'; ${awaitFile("go")}; sleep 0.3; echo '${RESULT}'`);
  const crashOnce = `[ ! -e crashed ] || exec sleep 0.3; touch started; ${awaitFile("go")}; touch crashed; exit 1`;
  const ids = await Promise.all([
    fleet.post({ prompt: "work" }),
    fleet.sh(crashOnce, { timeout: limit, keep_alive: true }),
  ]);
  await fleet.when(ids[0], "is working", ({ activity }) => activity === "working");
  await until("the command has started", () => fs.existsSync(fleet.file("started")));

  // tmux wakes a stopped pane, so it is stopped first.
  const all = [(await fleet.health()).tmux.server_pid, ...processesUnder(fleet.dir)];
  for (const pid of all) signal(pid, "SIGSTOP");
  await sleep(LIMIT_MS + 500);
  for (const pid of all.reverse()) signal(pid, "SIGCONT");
  fleet.touch("go");

  expect(await Promise.all(ids.map((id) => fleet.closed(id)))).toMatchObject([
    { state: "succeeded" },
    { state: "succeeded", attempt: 2 },
  ]);
});
