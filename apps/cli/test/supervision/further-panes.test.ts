import { awaitFile, isAlive, read, startFleet, startInteractive, until, untilGone } from "@warden/test-kit";
import { expect, test } from "vitest";

test("a pane that was opened in a run's session goes with the run, and so does what runs in it", async () => {
  const fleet = await startFleet();
  const [ending, other] = [await fleet.sh(awaitFile("go")), await fleet.sh("sleep 300")];
  const open = async (command: string, id: string, name: string): Promise<number> => {
    await fleet.running(id);
    const script = `trap '' HUP TERM; sleep 300 & echo $! >${fleet.file(name)}; wait`;
    await fleet.tmux(command, "-t", `=run-${id}-1:`, script);
    return Number(await until(`the ${name} is open`, () => read(fleet.file(name))));
  };
  const doomed = [await open("split-window", ending, "split"), await open("new-window", ending, "window")];
  const spared = await open("new-window", other, "other");

  await until("a scan has listed them", async () =>
    (await fleet.health()).checks.some(({ detail }) => detail.startsWith("5 panes")),
  );

  fleet.touch("go");
  expect((await fleet.closed(ending)).state).toBe("succeeded");
  expect(await fleet.panes()).toEqual([`run-${other}-1`, `run-${other}-1`]);
  for (const pid of doomed) await untilGone(pid);
  expect(isAlive(spared)).toBe(true);

  await fleet.ok(["cancel", other]);
  await untilGone(spared);
  expect(await fleet.panes()).toEqual([]);
});

test("so does a pane that a very short run opened itself", async () => {
  const fleet = await startFleet();
  const { binary, socket } = (await fleet.health()).tmux;
  const id = await fleet.sh(`${binary} -S ${socket} new-window -t "=run-$WARDEN_RUN_ID-1:" 'sleep 300'`);
  expect((await fleet.closed(id)).state).toBe("succeeded");
  await until("no pane is left", async () => (await fleet.panes()).length === 0);
});

test("a message goes to the run's own pane while another is the active one", async () => {
  const fleet = await startFleet();
  const run = await startInteractive(fleet, {
    command: ["sh", "-c", 'echo ready; read -r line; echo "got $line"'],
  });
  await run.shows(/ready/);
  await run.tmux("new-window", "cat");
  await run.send("hello");
  await run.logged("got hello");
  await fleet.closed(run.id);
  expect(await fleet.panes()).toEqual([]);
});
