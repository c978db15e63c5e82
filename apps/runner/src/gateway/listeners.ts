import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { formatHostRule } from "@warden/base";
import type { Address } from "@warden/run-folder";
import type { Site } from "../attempt.ts";

/** `forward` is the address that a connection was made to, unless that is the gateway's own. */
type OnConnection = (socket: net.Socket, forward: Address | null) => void;

const OPTIONS = { allowHalfOpen: true };

/** The sockets on which the work reaches its gateway. None keeps the runner from exiting. */
export class Listeners {
  readonly #attempt: Site;
  readonly #onConnection: OnConnection;
  /** By their place among the relay's addresses. */
  readonly #servers = new Map<number, net.Server>();

  constructor(attempt: Site, onConnection: OnConnection) {
    this.#attempt = attempt;
    this.#onConnection = onConnection;
  }

  /** Gives the gateway's origin, as the work sees it. */
  async open(): Promise<string> {
    const { box } = this.#attempt.task;
    if (!box?.relay) {
      const server = net.createServer(OPTIONS);
      this.adopt(0, server);
      await once(server.listen(0, "127.0.0.1"), "listening");
      return `http://127.0.0.1:${(server.address() as net.AddressInfo).port}`;
    }
    // Under bwrap each sandbox hands its own sockets over. A container's relay stays, and connects to these.
    if (box.engine.kind === "docker")
      for (const index of box.relay.addresses.keys()) await this.#listenInFolder(index);
    return `http://${formatHostRule(box.relay.addresses[0])}`;
  }

  /** One process of the work runs at a time, so the socket takes the place of the last one's. */
  adopt(index: number, server: net.Server): void {
    const forward = index === 0 ? null : (this.#attempt.task.box?.relay?.addresses[index] ?? null);
    this.#servers.get(index)?.close();
    this.#servers.set(index, Object.assign(server.unref(), OPTIONS));
    server.on("connection", (socket) => this.#onConnection(socket, forward));
  }

  close(): void {
    for (const server of this.#servers.values()) server.close();
  }

  async #listenInFolder(index: number): Promise<void> {
    const server = net.createServer(OPTIONS);
    this.adopt(index, server);
    await listenInFolder(server, this.#attempt.folder.gateway, `${index}.sock`);
  }
}

/** Listens on a socket that a sandbox can connect to, whichever user it is. */
export async function listenInFolder(server: net.Server, dir: string, name: string): Promise<void> {
  // The folder's own path may be too long for a socket. The descriptor stays open, since closing the server uses it.
  const folder = process.platform === "linux" ? `/proc/self/fd/${fs.openSync(dir, "r")}` : dir;
  await once(server.listen({ path: `${folder}/${name}`, readableAll: true, writableAll: true }), "listening");
}
