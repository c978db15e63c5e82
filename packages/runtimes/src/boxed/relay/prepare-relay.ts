import fs from "node:fs";
import path from "node:path";
import { type Address, type Bind, INSIDE, type Relay } from "@warden/run-folder";
import type { PortableNode } from "./portable-node.ts";

/** The port is above those that Linux hands out by itself. */
const GATEWAY: Address = { host: "127.0.0.1", port: 61_080 };
const SCRIPT = "relay.cjs";

/** Puts the relay into the gateway's folder, and gives how a sandbox starts it and what it must be shown for that. */
export function prepareRelay(
  folders: { gateway: string; tools: string },
  node: PortableNode,
  forwards: Address[],
): { relay: Relay; binds: Bind[] } {
  const script = path.join(folders.gateway, SCRIPT);
  fs.copyFileSync(path.join(folders.tools, SCRIPT), script);
  fs.chmodSync(script, 0o644);
  const addresses: Relay["addresses"] = [GATEWAY, ...forwards];
  const argv = [...node.argv, "--v8-pool-size=1", `${INSIDE.gateway}/${SCRIPT}`, JSON.stringify(addresses)];
  const binds = Object.entries(node.files).map(
    ([name, source]): Bind => ({ kind: "read", source, target: `${INSIDE.relay}/${name}` }),
  );
  return { relay: { argv, addresses }, binds };
}
