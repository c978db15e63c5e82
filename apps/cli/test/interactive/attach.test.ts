import { awaitFile, inTerminal, LAUNCHER, startFleet, startInteractive } from "@warden/test-kit";
import { expect, test } from "vitest";

const shell = (name) => ({ name, command: ["bash", "--norc"], env: { PS1: `${name}$ ` } });

test("attach works from inside another tmux and from warden's own, and each Ctrl-Q leaves one run", async () => {
  const fleet = await startFleet();
  const [outer, inner] = await Promise.all([
    startInteractive(fleet, shell("outer")),
    startInteractive(fleet, shell("inner")),
  ]);
  const terminal = inTerminal(fleet, ["attach", "outer"], { width: 200 });
  await terminal.shows(/outer\$.*Ctrl-Q leaves/s);

  // Without WARDEN_URL it acts as the operator. A run's own token reaches only that run's children.
  const attach = `WARDEN_URL= TMUX=${(await fleet.health()).tmux.socket},1,0 ${process.execPath} ${LAUNCHER} --data-dir ${fleet.data} attach`;
  terminal.type(`${attach} outer; ${attach} inner; echo "back $?"`, "Enter");
  await terminal.shows(/inner\$/);
  terminal.type("echo typed$((1+1))", "Enter");
  await inner.logged("typed2");
  terminal.type("C-q");
  expect(await terminal.shows(/back 0/)).toContain("this is that run's own terminal");
  terminal.type("C-q");
  await terminal.shows(/\[exit 0\]/);
  expect((await fleet.show(outer.id)).state).toBe("running");

  const staying = inTerminal(fleet, ["attach", "inner"]);
  await staying.shows(/typed2/);
  staying.type("exit", "Enter");
  await staying.shows(/\[exit 0\]/);
  await fleet.closed(inner.id);
  expect((await fleet.expect(2, ["attach", inner.id])).stderr).toContain(`warden logs ${inner.id}`);
  expect((await fleet.expect(2, ["attach", outer.id])).stderr).toContain("needs a terminal");
});

test("attach shows a headless run live, and leaving does not disturb it", async () => {
  const fleet = await startFleet();
  const id = await fleet.sh(`echo before; ${awaitFile(fleet.file("go"))}; echo after; sleep 100`);
  const terminal = inTerminal(fleet, ["attach", id]);
  await terminal.shows(/^before$/m);
  fleet.touch("go");
  await terminal.shows(/^before\nafter$/m);
  terminal.type("C-q");
  await terminal.shows(/\[exit 0\]/);
  expect((await fleet.show(id)).state).toBe("running");
});
