import { plainLine } from "@warden/base";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { hinted } from "../terminal/hints.ts";
import { note, print, printJson, printWarning } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { paint } from "../terminal/style.ts";

const LOCAL_HOST = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/;

export function addNotifyCommand(program: Command, context: Context): void {
  program
    .command("notify")
    .description("check that notifications reach you")
    .command("test")
    .description("send a sample to each target in config.yaml; exit 0 only if all took it")
    .option(...JSON_FLAG)
    .action((options: JsonOption) => sendSample(context, options));
}

async function sendSample({ client }: Context, { json }: JsonOption): Promise<void> {
  const trial = await Progress.during("sending", () => client.call("testNotify"));
  const { targets, url, needs_restart } = trial;
  if (!targets.every(({ ok }) => ok)) process.exitCode = 1;
  if (json) return printJson(trial);

  for (const { name, ok, answer } of targets)
    print(`${ok ? paint("green", "ok  ") : paint("red", "fail")} ${name}: ${plainLine(answer)}`);
  if (LOCAL_HOST.test(new URL(url).hostname))
    note(
      `links lead to ${url}, which a phone cannot reach; put an address that it can first in \`web.origins\``,
    );
  if (needs_restart) printWarning(hinted("the daemon has other settings until `warden daemon restart`"));
}
