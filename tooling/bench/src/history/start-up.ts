import { locateDataDir } from "@warden/base/data-dir";
import { mediansInTurn, millisecondsOf } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { ask } from "../socket.ts";
import type { Warden } from "../warden.ts";

const ROUNDS = 3;

const READ_AND_PARSE = `
  const store = process.argv[1];
  for (const name of fs.readdirSync(store, { recursive: true }).filter((each) => each.endsWith(".ndjson")))
    for (const line of fs.readFileSync(path.join(store, name), "utf8").split("\\n")) if (line) JSON.parse(line);
`;

/** `warden daemon start`, from spawn to exit. Both daemons are stopped before and after. */
export async function startUp(scratch: Scratch, medium: Warden, large: Warden): Promise<Row[]> {
  const start = (warden: Warden) => async (): Promise<number> => {
    const time = await millisecondsOf(() => warden.run("daemon", "start"));
    // A daemon that has found damage starts too, but refuses this.
    await ask(warden, "runs?limit=1");
    await warden.run("daemon", "stop");
    return time;
  };
  const floor = [process.execPath, "-e", READ_AND_PARSE, locateDataDir(large.dataDir).store];
  const times = await mediansInTurn(ROUNDS, {
    medium: start(medium),
    large: start(large),
    floor: () => millisecondsOf(() => scratch.run(floor)),
  });
  const row = { work: "start-up, verifying 100,000 runs", unit: "ms", warden: times.large } as const;
  return [
    { ...row, against: { name: "Node's read and parse", value: times.floor }, target: { atMost: 5 } },
    { ...row, against: { name: "with 10,000", value: times.medium }, target: { atMost: 10 } },
  ];
}
