import { mediansInTurn, millisecondsOf } from "../measure.ts";
import type { Row } from "../report.ts";
import { ask } from "../socket.ts";
import type { Warden } from "../warden.ts";
import { cloneId } from "./clone-run.ts";

/** A daemon, and how many closed runs it has. */
export interface History {
  warden: Warden;
  count: number;
}

const ROUNDS = 300;
const STRIDE = 7919;
const TWO_FILTERS = "runs?limit=10&state=failed&tag=team-2";

/** `nth` is another run each time, from anywhere in the history. */
const REQUESTS: Record<string, (nth: number) => [path: string, body?: object]> = {
  "list the newest 100": () => ["runs"],
  "list the 10 that ended last": () => ["runs?limit=10&state=closed&order=ended"],
  "list 10 by tag": (nth) => [`runs?limit=10&tag=team-${nth % 4}`],
  "list 10 by tag and state": () => [TWO_FILTERS],
  "show by id": (nth) => [`runs/${cloneId(nth)}`],
  "show by name": (nth) => [`runs/job-${nth}`],
  "show by prefix": (nth) => [`runs/${cloneId(nth).slice(0, 8)}`],
  dispatch: (nth) => ["runs", { name: `new-${nth}`, command: ["true"], cwd: "/" }],
};

/** The queues are paused, so that a dispatch is timed without the launch of the one before. */
export async function requestCosts(small: History, large: History): Promise<Row[]> {
  for (const { warden } of [small, large]) await warden.run("queue", "pause");
  async function compare(work: string, rounds: number, request: (typeof REQUESTS)[string]): Promise<Row> {
    const sampler = ({ warden, count }: History) => {
      let round = 0;
      return () => millisecondsOf(() => ask(warden, ...request(2 + ((++round * STRIDE) % (count - 2)))));
    };
    const times = await mediansInTurn(rounds, { small: sampler(small), large: sampler(large) });
    const against = { name: "with 1,000", value: times.small };
    return { work: `100,000 closed runs: ${work}`, unit: "ms", warden: times.large, against };
  }

  const first = await compare("the first list by tag and state after a start", 1, () => [TWO_FILTERS]);
  const rows: Row[] = [];
  for (const [work, request] of Object.entries(REQUESTS))
    rows.push({ ...(await compare(work, ROUNDS, request)), target: { atMost: 1.3 } });
  return [...rows, first];
}
