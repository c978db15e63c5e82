import type { CommandWork, RunnerOutcome } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { type Launched, spawnFailure } from "../process/launch.ts";
import { commandOutcome } from "../work/command.ts";
import { watchInbox } from "../work/inbox.ts";
import { Messages } from "../work/messages.ts";
import { attend } from "./attend.ts";
import { PaneControl } from "./pane-control.ts";
import { ScreenLog } from "./screen-log.ts";
import { Terminal } from "./terminal.ts";

/** A program that has drawn nothing by then is not going to show a prompt. */
const START_PATIENCE_MS = 2000;
const SETTLED_MS = 200;
const SHELL = /(^|\/)(a|ba|da|fi|k|tc|z)?sh$/;

/** A plain command on the pane's terminal. It gives no signal, so its activity stays unknown. */
export async function runInteractiveCommand(attempt: Attempt, { argv }: CommandWork): Promise<RunnerOutcome> {
  const { folder, journal, supervisor } = attempt;
  let terminal: Terminal;
  let launched: Launched;
  try {
    terminal = await Terminal.open(attempt);
    launched = await terminal.launch(argv);
  } catch (error) {
    return spawnFailure(error);
  }
  const startedAt = Date.now();
  const log = new ScreenLog(terminal, journal);
  const pane = new PaneControl(attempt, terminal, () => null);
  const messages = new Messages(attempt);
  const stopWatching = watchInbox(
    folder,
    (message) => message.kind === "message" && messages.receive(message),
  );
  // A shell at its prompt ignores TERM, and would sit out the grace time.
  const isShell = SHELL.test(argv[0] ?? "") && argv.slice(1).every((word) => word.startsWith("-"));
  let isHungUp = false;

  function hasStarted(): boolean {
    const hasDrawn = pane.screen?.lines.some((line) => line.trim() !== "") ?? false;
    return (hasDrawn && pane.quietMs > SETTLED_MS) || Date.now() - startedAt > START_PATIENCE_MS;
  }

  const exit = await attend(attempt, terminal, launched, {
    read() {
      log.copySome();
      if (isShell && supervisor.isStopping && !isHungUp) isHungUp = launched.child.kill("SIGHUP");
    },
    async act() {
      await pane.keepUp(false);
      messages.release();
      if (!messages.areWaiting || !hasStarted() || !pane.canType) return;
      await pane.look();
      const message = pane.canType && messages.takeNext();
      if (message) await pane.type(message.text);
    },
  });
  stopWatching();
  messages.conclude();
  log.copyAll();
  return supervisor.isCancelled ? { failure: null, exitCode: null } : commandOutcome(exit);
}
