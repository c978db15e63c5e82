import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { formatAddress } from "@warden/base";
import { Gateway, type GatewayPlan } from "@warden/gateway";
import { attemptFolderAt } from "@warden/run-folder";
import { GATEWAY_ADDRESS, POD } from "@warden/runtimes/for-runner";
import { Counter } from "./counter.ts";

const LOOK_MS = 100;
const IDLE_MS = 3_600_000;

/** Process 1 of a pod's gateway container. All that it reads is in volumes that the agent cannot write. */
export async function podGatewayMain(attemptDir: string): Promise<void> {
  const folder = attemptFolderAt(attemptDir);
  const plan: GatewayPlan = JSON.parse(fs.readFileSync(POD.gatewayPlan, "utf8"));
  const counter = new Counter(folder, POD);
  const gateway = new Gateway(plan, counter, `http://${formatAddress(GATEWAY_ADDRESS)}`);
  const server = net.createServer({ allowHalfOpen: true }, (socket) => gateway.accept(socket));
  const close = (): Promise<void> => {
    server.close();
    return gateway.close();
  };
  process.on("SIGTERM", () => void close().then(() => process.exit()));

  if (!fs.existsSync(folder.stop)) await once(server.listen(GATEWAY_ADDRESS), "listening");
  counter.publish();
  while (!fs.existsSync(folder.stop)) await sleep(LOOK_MS);
  await close();
  counter.conclude();
  // The container stays up, so that the daemon can read the last count.
  for (;;) await sleep(IDLE_MS);
}
