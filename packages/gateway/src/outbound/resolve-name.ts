import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import os from "node:os";

/** A container's name for this machine, which the machine itself may not know. */
const DOCKER_HOST = "host.docker.internal";

export async function resolveName(name: string): Promise<LookupAddress[]> {
  if (name !== DOCKER_HOST) return lookup(name, { all: true });
  const ofBridge = (os.networkInterfaces().docker0 ?? []).filter(({ family }) => family === "IPv4");
  const own = ["127.0.0.1", ...ofBridge.map(({ address }) => address)].map((address) => ({
    address,
    family: 4,
  }));
  return lookup(name, { all: true }).catch(() => own);
}
