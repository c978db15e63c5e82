import { badInput, isWardenError } from "@warden/base";
import { Client, isOnThisMachine, nodeTransport } from "@warden/client";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { withAutostart } from "../daemon/autostart.ts";
import { describeCaller } from "../run/caller.ts";
import { isTerminal } from "../terminal/style.ts";

const NOTES = `
Press ? in it for the keys. Plain \`warden\` opens it too, and first starts a
daemon if none is running.`;

export function addTuiCommand(program: Command, context: Context): void {
  program
    .command("tui")
    .summary("open the dashboard, as plain `warden` does")
    .description("open the dashboard: watch, start, steer and approve runs")
    .addHelpText("before", NOTES)
    .action(() => {
      if (hasTerminal()) return openDashboard(context);
      throw badInput("the dashboard needs a terminal", "use `warden ls`, or `ssh -t` from another machine");
    });
}

/** What `warden` does with no command. */
export async function openDashboardOrHelp(program: Command, context: Context): Promise<void> {
  if (!hasTerminal()) program.help();
  await withAutostart(context, () => context.client.call("liveness")).catch((error: unknown) => {
    // The dashboard shows this one itself, and waits for the daemon.
    if (!isWardenError(error, "daemon_unreachable")) throw error;
  });
  await openDashboard(context);
}

async function openDashboard({ target }: Context): Promise<void> {
  const client = new Client(nodeTransport(target), "tui");
  const [{ runDashboard }, { attachRun, describeVisit, openEditor, openShell }] = await Promise.all([
    import("@warden/tui"),
    import("@warden/attach"),
  ]);
  await runDashboard({
    client,
    caller: () => describeCaller(target),
    attach: async (run) => void (await attachRun({ client, target, run })),
    visit: isOnThisMachine(target)
      ? async (run, program) =>
          describeVisit(await (program === "shell" ? openShell : openEditor)({ client, target, run }))
      : null,
  });
  // A request still on its way, such as a cancel in its grace time, needs no one to wait for it.
  process.exit();
}

function hasTerminal(): boolean {
  return process.stdin.isTTY && isTerminal(process.stdout);
}
