import fs from "node:fs";
import { awaitFile, read, startFleet, until } from "@warden/test-kit";
import { expect, test } from "vitest";

const leaksSay = (fleet, pattern) =>
  until(`leaks says ${pattern}`, async () =>
    (await fleet.health()).checks.find(({ name, detail }) => name === "leaks" && pattern.test(detail)),
  );

test("what has no record is kept and reported", async () => {
  const fleet = await startFleet();
  await fleet.running(await fleet.sh("exec sleep 300"));
  expect(
    (await leaksSay(fleet, /^1 pane, 4 processes, 0 workspaces, 1 run folder.*tmux uses .*file descriptors/))
      .status,
  ).toBe("ok");

  const unsaved = fleet.inData("workspaces", "0123456789", "unsaved.txt");
  fs.mkdirSync(fleet.inData("workspaces", "0123456789"), { recursive: true });
  fs.writeFileSync(unsaved, "the only copy");
  fs.mkdirSync(fleet.inData("runs", "0123456789"));
  await fleet.tmux("new-session", "-d", "-s", "mine", "sleep 300");
  const check = await leaksSay(
    fleet,
    /1 stray pane: mine; 1 stray workspace: .*no record.*1 stray run folder/,
  );
  expect(check.status).toBe("warn");

  expect(await fleet.json(["rescue", "reap"])).toMatchObject({ panes: 0, processes: 0, strangers: 1 });
  expect(await fleet.json(["rescue", "reap", "--all"])).toMatchObject({ panes: 1, strangers: 0 });
  await leaksSay(fleet, /^1 stray workspace/);
  expect(read(unsaved)).toBe("the only copy");
});

test("a finished run's pane is removed, but not while sight has failed", async () => {
  const fleet = await startFleet();
  await fleet.tmux("set", "-gw", "remain-on-exit", "on");
  const { id } = await fleet.running(await fleet.sh(awaitFile("go")));
  await fleet.tmux("set", "-s", "command-alias[100]", "list-panes=list-panes -f 0");
  await fleet.check("sight", "fail");
  fleet.touch("go");
  await fleet.closed(id);
  await leaksSay(fleet, /^nothing is counted or cleaned while sight has failed/);
  expect(await fleet.tmux("list-sessions")).toContain(id);

  await fleet.tmux("set", "-su", "command-alias[100]");
  await until("the pane is gone", async () => (await fleet.panes()).length === 0);
});

test("max_panes holds dispatch back, and counts panes that are not runs", async () => {
  const fleet = await startFleet({ config: { tmux: { max_panes: 2 } } });
  for (const name of ["one", "two"]) await fleet.tmux("new-session", "-d", "-s", name, "sleep 300");
  expect((await fleet.check("leaks", "fail")).detail).toMatch(/^tmux.max_panes is used up/);
  const id = await fleet.sh("true");
  expect(await fleet.show(id)).toMatchObject({ state: "queued", waiting_for: "runtime" });
  await fleet.tmux("kill-session", "-t", "=one");
  expect((await fleet.closed(id)).state).toBe("succeeded");
});
