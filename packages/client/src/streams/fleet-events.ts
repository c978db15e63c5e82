import { type ErrorBody, WardenError } from "@warden/base";
import type { HealthReport, Run } from "@warden/protocol";
import type { Client } from "../client.ts";
import type { Incoming } from "../connection/transport.ts";
import { type FollowOptions, reconnecting } from "./reconnecting.ts";
import { serverEvents } from "./server-events.ts";

export type FleetEvent =
  | { type: "snapshot"; data: { runs: Run[] } }
  | { type: "run"; data: Run }
  | { type: "health"; data: HealthReport }
  | { type: "error"; data: ErrorBody };

/** Never ends by itself. After a reconnection it begins with a fresh snapshot. */
export function fleetEvents(
  client: Client,
  options: FollowOptions & { run?: string },
): AsyncGenerator<FleetEvent> {
  const { run, signal } = options;
  return reconnecting(() => openFleetEvents(client, signal, run), options);
}

/** One connection. It ends only by throwing. */
export async function openFleetEvents(
  client: Client,
  signal?: AbortSignal,
  run?: string,
): Promise<AsyncGenerator<FleetEvent>> {
  return parse(await client.open("fleetEvents", { query: { run }, signal }));
}

async function* parse(reply: Incoming): AsyncGenerator<FleetEvent> {
  for await (const { event, data } of serverEvents(reply))
    yield { type: event, data: JSON.parse(data) } as FleetEvent;
  throw new WardenError(
    "daemon_unreachable",
    "the daemon ended its stream of events",
    "see `warden daemon status`",
  );
}
