import { agentStart } from "./cases/agent.ts";
import { changes } from "./cases/changes.ts";
import { cockpit } from "./cases/cockpit.ts";
import { dashboard } from "./cases/dashboard.ts";
import { manyEvents } from "./cases/events.ts";
import { gateway } from "./cases/gateway.ts";
import { longHistory } from "./cases/history.ts";
import { landing } from "./cases/landing.ts";
import { commandLatency } from "./cases/latency.ts";
import { longQueue } from "./cases/long-queue.ts";
import { plans } from "./cases/plans.ts";
import { quietFleet } from "./cases/quiet.ts";
import { review } from "./cases/review.ts";
import { streams } from "./cases/streams.ts";
import { throughput } from "./cases/throughput.ts";
import { quietWatches } from "./cases/watching.ts";
import { workspaces } from "./cases/workspaces.ts";
import { describeMachine, formatTable, type Row } from "./report.ts";
import { Scratch } from "./scratch.ts";

const CASES: Record<string, (scratch: Scratch) => Promise<Row[]>> = {
  throughput,
  latency: commandLatency,
  agent: agentStart,
  quiet: quietFleet,
  queue: longQueue,
  events: manyEvents,
  history: longHistory,
  streams,
  workspaces,
  changes,
  review,
  dashboard,
  plans,
  landing,
  watching: quietWatches,
  gateway,
  cockpit,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(CASES, name));
if (unknown !== undefined) {
  console.error(`warden: there is no benchmark named ${JSON.stringify(unknown)}`);
  console.error(`next step: name some of ${Object.keys(CASES).join(", ")}, or none for all`);
  process.exit(2);
}

const rows: Row[] = [];
for (const [name, measure] of Object.entries(CASES)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.error(`measuring ${name}`);
  rows.push(...(await Scratch.during(measure)));
}
console.log(`${formatTable(rows)}\n\n${describeMachine()}`);
