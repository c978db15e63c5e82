import { VERSION } from "@warden/base";
import type { Command } from "commander";
import { addAgentCommand } from "./commands/agent.ts";
import { addAnswerCommands } from "./commands/answer.ts";
import { addArchiveCommand } from "./commands/archive.ts";
import { addAttachCommand } from "./commands/attach.ts";
import { addAuditLogCommand } from "./commands/audit-log.ts";
import { addCancelCommand } from "./commands/cancel.ts";
import { addChangesCommand } from "./commands/changes.ts";
import { addCompareCommand } from "./commands/compare.ts";
import { addCompletionCommand } from "./commands/completion.ts";
import { addConfigCommand } from "./commands/config.ts";
import { addDaemonCommand } from "./commands/daemon.ts";
import { addDeliverCommand } from "./commands/deliver.ts";
import { addDiffCommand } from "./commands/diff.ts";
import { addDiscardCommand } from "./commands/discard.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addDrillCommand } from "./commands/drill.ts";
import { addEventsCommand } from "./commands/events.ts";
import { addWorkspaceCommands } from "./commands/exec.ts";
import { addFilesCommand } from "./commands/files.ts";
import { addFinishCommand } from "./commands/finish.ts";
import { addFollowUpCommands } from "./commands/follow-up.ts";
import { addHelpCommand } from "./commands/help.ts";
import { addJudgeCommand } from "./commands/judge.ts";
import { addLandCommand } from "./commands/land.ts";
import { addLogsCommand } from "./commands/logs.ts";
import { addLsCommand } from "./commands/ls.ts";
import { addMcpCommand } from "./commands/mcp.ts";
import { addMergeCommand } from "./commands/merge.ts";
import { addNotifyCommand } from "./commands/notify.ts";
import { addProjectCommand } from "./commands/project.ts";
import { addPruneCommand } from "./commands/prune.ts";
import { addQueueCommand } from "./commands/queue.ts";
import { addRepairCommands } from "./commands/repair.ts";
import { addRescueCommand } from "./commands/rescue.ts";
import { addResumeCommand } from "./commands/resume.ts";
import { addRunCommand } from "./commands/run.ts";
import { addScheduleCommand } from "./commands/schedule.ts";
import { addSendCommand } from "./commands/send.ts";
import { addServiceCommand } from "./commands/service.ts";
import { addShowCommand } from "./commands/show.ts";
import { addSpendCommand } from "./commands/spend.ts";
import { addStoreCommand } from "./commands/store.ts";
import { addTakeoverCommands } from "./commands/takeover.ts";
import { addTokenCommand } from "./commands/token.ts";
import { addTuiCommand, openDashboardOrHelp } from "./commands/tui.ts";
import { addWaitCommand } from "./commands/wait.ts";
import { addWatchCommands } from "./commands/watch.ts";
import { addWebCommand } from "./commands/web.ts";
import { Context } from "./context.ts";
import type { Installation } from "./installation.ts";
import { directory } from "./options.ts";
import { WardenCommand } from "./warden-command.ts";

/** Under their headings in the help. */
const COMMANDS = {
  "Start and watch:": [
    addRunCommand,
    addLsCommand,
    addShowCommand,
    addLogsCommand,
    addEventsCommand,
    addWaitCommand,
    addTuiCommand,
    addWebCommand,
  ],
  "Steer:": [
    addSendCommand,
    addAnswerCommands,
    addAttachCommand,
    addTakeoverCommands,
    addFinishCommand,
    addCancelCommand,
    addResumeCommand,
    addFollowUpCommands,
  ],
  "Take the work:": [
    addChangesCommand,
    addDiffCommand,
    addFilesCommand,
    addWorkspaceCommands,
    addDeliverCommand,
    addCompareCommand,
    addMergeCommand,
    addLandCommand,
    addWatchCommands,
    addDiscardCommand,
    addPruneCommand,
  ],
  "Manage many runs:": [
    addQueueCommand,
    addAgentCommand,
    addProjectCommand,
    addScheduleCommand,
    addSpendCommand,
    addJudgeCommand,
    addAuditLogCommand,
  ],
  "Set up:": [
    addDaemonCommand,
    addConfigCommand,
    addServiceCommand,
    addTokenCommand,
    addNotifyCommand,
    addMcpCommand,
    addCompletionCommand,
  ],
  "Maintain:": [
    addDoctorCommand,
    addDrillCommand,
    addArchiveCommand,
    addRescueCommand,
    addRepairCommands,
    addStoreCommand,
  ],
  "Learn more:": [addHelpCommand],
};

const NOTES = `
Examples:
  warden run --name fix "fix the failing test"    start an agent on a new branch
  warden logs -f fix                              watch it
  warden diff fix                                 read its work
  warden merge fix                                take its work

With no command, it opens the dashboard.

A run is one job: an agent with a prompt, or a command. It is open until it has
succeeded, failed or been cancelled, and then it is closed. A change is a branch
that runs have worked on. Its target is the branch that it is to be merged into.`;

/** Scripts call these in loops. Each is defined alone when it is named, since defining all takes longer than it runs. */
const FREQUENT = new Map(
  Object.entries({
    run: addRunCommand,
    ls: addLsCommand,
    show: addShowCommand,
    logs: addLogsCommand,
    wait: addWaitCommand,
  }),
);

export function createProgram(argv: string[], installation: Installation): Command {
  const program = new WardenCommand("warden")
    .description("Runs coding agents and commands in the background, and keeps their work safe.")
    .version(VERSION, "--version", "print the version")
    .option(
      "--data-dir <dir>",
      "where warden keeps everything (default: $WARDEN_DATA_DIR, or ~/.warden)",
      directory,
    )
    .helpOption("-h, --help", "show this help")
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .addHelpText("before", NOTES)
    .exitOverride();
  const context = new Context(installation, argv, () => program.opts().dataDir);
  const [name] = withoutDataDir(argv);
  const frequent = FREQUENT.get(name ?? "");
  if (frequent) {
    frequent(program, context);
    return program;
  }
  for (const [heading, adders] of Object.entries(COMMANDS)) {
    for (const add of adders) add(program.commandsGroup(heading), context);
  }
  // Only then, since a program with an action of its own no longer suggests a command for a mistyped one.
  if (name === undefined) program.action(() => openDashboardOrHelp(program, context));
  return program;
}

function withoutDataDir(argv: string[]): string[] {
  const [first] = argv;
  if (first === "--data-dir" && argv.length > 1) return argv.slice(2);
  return first?.startsWith("--data-dir=") ? argv.slice(1) : argv;
}
