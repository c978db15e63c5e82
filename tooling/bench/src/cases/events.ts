import fs from "node:fs";
import { locateDataDir } from "@warden/base/data-dir";
import { shellQuote } from "@warden/processes";
import { runFolder } from "@warden/run-folder";
import { mediansInTurn, millisecondsOf } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

const ROUNDS = 5;
const READ_AND_PARSE = `for (const line of fs.readFileSync(process.argv[1], "utf8").split("\\n")) if (line) JSON.parse(line);`;
const SAID = JSON.stringify({
  type: "assistant",
  message: {
    content: [{ type: "text", text: "A sentence, about as long as an agent says between two steps." }],
  },
});

/** A script stands in for Claude Code, and says as many things as `EVENTS` tells it to. */
export async function manyEvents(scratch: Scratch): Promise<Row[]> {
  const binary = scratch.write("harness", `#!/bin/sh\nyes ${shellQuote(SAID)} | head -n "$EVENTS"\n`);
  fs.chmodSync(binary, 0o700);
  const warden = await Warden.start(scratch, { agents: { talker: { harness: "claude", binary } } });
  async function runWith(count: number): Promise<string> {
    const id = (await warden.run("run", "--agent", "talker", "--env", `EVENTS=${count}`, "talk")).trim();
    // The script gives no result, so the run fails.
    await warden.run("wait", id).catch(() => {});
    return id;
  }
  const printed = (id: string, count: number) => (): Promise<number> => {
    const events = warden.argv("events", id, "--json").map(shellQuote).join(" ");
    return millisecondsOf(() => scratch.run(["/bin/sh", "-c", `test $(${events} | wc -l) -ge ${count}`]));
  };
  const [few, many] = [await runWith(10_000), await runWith(100_000)];
  const file = runFolder(locateDataDir(warden.dataDir).runs, many).events;
  const times = await mediansInTurn(ROUNDS, {
    few: printed(few, 10_000),
    many: printed(many, 100_000),
    floor: () => millisecondsOf(() => scratch.run([process.execPath, "-e", READ_AND_PARSE, file])),
  });
  const row = { work: "`events --json` of 100,000", unit: "ms", warden: times.many } as const;
  return [
    { ...row, against: { name: "of 10,000", value: times.few }, target: { atMost: 10 } },
    { ...row, against: { name: "Node's read and parse", value: times.floor }, target: { atMost: 3 } },
  ];
}
