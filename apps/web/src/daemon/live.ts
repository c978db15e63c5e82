import { LiveChanges, LiveFleet } from "@warden/client/portable";
import { client } from "./client.ts";

export const liveFleet = new LiveFleet(client);
export const liveChanges = new LiveChanges(client, liveFleet);
