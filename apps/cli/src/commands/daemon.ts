import { ERROR_CODES, isWardenError } from "@warden/base";
import type { DaemonInfo } from "@warden/protocol";
import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { askDaemon, localClient, startDaemon, stopDaemon } from "../daemon/lifecycle.ts";
import { serve } from "../daemon/serve.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { print, printJson, printWarning } from "../terminal/print.ts";

interface Options extends JsonOption {
  addr?: string;
  detached?: boolean;
}

const NOT_RUNNING = { running: false, pid: null, url: null };

const ACTIONS = [
  { name: "start", action: start, does: "start it in the background, and return once it answers" },
  { name: "stop", action: stop, does: "stop it, and return once the store is free; runs go on" },
  { name: "restart", action: restart, does: "check the config, then stop it and start it again; runs go on" },
  { name: "status", action: status, does: "say whether it is running; exit 3 if not" },
];

const NOTES = `
\`warden run\` starts one when it is needed, and \`warden service install\` keeps
one running. Runs go on while it is stopped.`;

export function addDaemonCommand(program: Command, context: Context): void {
  const daemon = program
    .command("daemon")
    .summary("start, stop or run the daemon")
    .description("run the daemon in the foreground, or manage one in the background")
    .addHelpText("before", NOTES)
    .option(
      "--addr <host:port>",
      "where it listens for HTTP; port 0 picks a free one (default: 127.0.0.1:8765)",
    )
    .addOption(new Option("--detached").hideHelp())
    .action(({ addr, detached = false }: Options) => serve(context, addr, detached));
  for (const { name, action, does } of ACTIONS) {
    daemon
      .command(name)
      .description(does)
      .option(...JSON_FLAG)
      .action((_options, command: Command) => action(context, command.optsWithGlobals()));
  }
}

async function start(context: Context, { addr, json }: Options): Promise<void> {
  const client = localClient(context);
  // Asking for an address asks for a second daemon, which is refused.
  const running = addr === undefined ? await askDaemon(client) : null;
  report(
    running ?? (await startDaemon(context, process.env, addr)),
    running ? "was running already" : "has started",
    json,
  );
  for (const check of (await client.call("health")).checks) {
    if (check.name === "config" || (check.status === "fail" && check.name !== "sight"))
      printWarning(`${check.name}: ${check.detail}`, check.next_step);
  }
  if (client.skew) context.warnOfSkew(client.skew);
}

async function stop(context: Context, { addr, json }: Options): Promise<void> {
  warnIfGiven(addr);
  const pid = await stopDaemon(context);
  if (json) printJson(NOT_RUNNING);
  else
    print(
      pid === null ? "the daemon was not running" : `the daemon (pid ${pid}) has stopped; any runs go on`,
    );
}

async function restart(context: Context, options: Options): Promise<void> {
  const { requireValidConfig } = await import("../config/check-config.ts");
  await requireValidConfig(context, { addr: options.addr });
  await stopDaemon(context);
  await start(context, options);
}

async function status(context: Context, { addr, json }: Options): Promise<void> {
  warnIfGiven(addr);
  try {
    report(await context.client.call("daemon"), "is running", json);
  } catch (error) {
    if (!json || !isWardenError(error, "daemon_unreachable")) throw error;
    printJson({ ...NOT_RUNNING, detail: error.message });
    process.exitCode = ERROR_CODES[error.code].exit;
  }
}

function warnIfGiven(addr: string | undefined): void {
  if (addr === undefined) return;
  printWarning(
    "--addr has no effect here: it says where a daemon that is being started listens",
    "to reach another daemon on this machine, give its --data-dir",
  );
}

function report(info: DaemonInfo, verb: string, json: boolean | undefined): void {
  if (json) printJson({ running: true, ...info });
  else print(`the daemon ${verb}: pid ${info.pid}, ${info.url}`);
}
