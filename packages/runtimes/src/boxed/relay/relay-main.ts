// This runs inside a sandbox, before its work. It listens on the sandbox's own loopback, which only a process in there can do.

import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import type { Address } from "@warden/run-folder";
import { serveInlet } from "./inlet.ts";

const [, script = "", addresses = "[]", inlet] = process.argv;

async function listen({ host, port }: Address, index: number): Promise<void> {
  const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (near) => relay(near, index));
  await once(server.listen(port, host), "listening");
  if (process.send) await new Promise((sent) => process.send?.(index, server, {}, sent));
}

function relay(near: net.Socket, index: number): void {
  const far = net.connect({ path: path.join(path.dirname(script), `${index}.sock`), allowHalfOpen: true });
  near.pipe(far).pipe(near);
  near.on("error", () => far.destroy());
  far.on("error", () => near.destroy());
}

/** The work's last requests come after the signal that tells it to stop. */
function outlastSignals(): void {
  for (const signal of ["SIGTERM", "SIGINT", "SIGQUIT", "SIGHUP", "SIGTSTP", "SIGUSR1"])
    process.on(signal, () => {});
}

async function main(): Promise<void> {
  if (inlet !== undefined) {
    outlastSignals();
    return serveInlet(path.join(path.dirname(script), inlet));
  }
  for (const [index, address] of (JSON.parse(addresses) as Address[]).entries()) {
    // A forwarded port that only root may bind can still be reached through the proxy.
    await listen(address, index).catch((error: unknown) => (index === 0 ? Promise.reject(error) : null));
  }
  // With a channel to the runner, that now has the listening sockets and accepts the connections itself.
  if (process.send) process.exit(0);
  outlastSignals();
  fs.writeSync(1, "ready");
  for (const fd of [1, 2]) {
    fs.closeSync(fd);
    fs.openSync("/dev/null", "w");
  }
}

main().catch((error: unknown) => {
  console.error(String(error));
  process.exit(1);
});
