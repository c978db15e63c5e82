import { once } from "node:events";
import net from "node:net";
import { onTestFinished } from "vitest";

/**
 * Stands between the product and a test's own server (`{ port }` on loopback, or `{ path }`), as a network that
 * can fail. `onRequest` sees each chunk on its way to the server, and holds it back by returning false.
 */
export async function startRelay(target, address = { port: 0 }) {
  const links = new Set();
  const server = net.createServer((near) => {
    if (relay.isCut) return void near.destroy();
    const far = net.connect({ host: "127.0.0.1", ...target });
    const link = { near, far, isFrozen: false };
    links.add(link);
    near.on("data", (chunk) => relay.onRequest(chunk, link) !== false && !link.isFrozen && far.write(chunk));
    far.on("data", (chunk) => link.isFrozen || near.write(chunk));
    near.on("close", () => link.isFrozen || far.end());
    far.on("close", () => link.isFrozen || near.end());
    for (const socket of [near, far]) socket.setNoDelay().on("error", () => {});
  });
  await once(server.listen(address.path ?? { host: "127.0.0.1", ...address }), "listening");

  const relay = {
    port: server.address().port,
    isCut: false,
    onRequest: () => true,
    /** Breaks every connection, and refuses new ones. */
    cut() {
      relay.isCut = true;
      for (const { near, far } of links) for (const socket of [near, far]) socket.destroy();
      links.clear();
    },
    /** The present connections go silent for good, and neither end is told. */
    freeze() {
      for (const link of links) link.isFrozen = true;
    },
    mend() {
      relay.isCut = false;
    },
  };
  onTestFinished(() => {
    relay.cut();
    server.close();
  });
  return relay;
}
