import { once } from "node:events";
import fs from "node:fs";
import type http from "node:http";
import type { AddressInfo } from "node:net";
import { type Address, formatAddress, VERSION } from "@warden/base";
import { HEADERS } from "@warden/protocol";
import { cannotListen } from "../../ops/listen-error.ts";
import { createLimitedServer } from "./limited-server.ts";

const UNSPECIFIED: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

/** A server that holds its requests until it is given a handler, so that a port can be taken before anything starts. */
export class Listener {
  private readonly server = createLimitedServer((request, response) => {
    response.setHeader(HEADERS.version, VERSION);
    this.responses.add(response.once("close", () => this.responses.delete(response)));
    this.handler(request, response);
  });
  private readonly early: Parameters<http.RequestListener>[] = [];
  private readonly responses = new Set<http.ServerResponse>();
  private handler: http.RequestListener = (...exchange) => {
    if (!this.answerEarly(...exchange)) this.early.push(exchange);
  };
  /** Gives true for a request that it has answered, and that need not wait for the handler. */
  answerEarly: (...exchange: Parameters<http.RequestListener>) => boolean = () => false;

  private constructor() {}

  static async onAddress(address: Address): Promise<Listener> {
    const listener = new Listener();
    try {
      await once(listener.server.listen(address), "listening");
      return listener;
    } catch (error) {
      throw cannotListen(address, error);
    }
  }

  /** The caller owns the store, so a socket that is already there is a dead daemon's. */
  static async onSocket(socket: string): Promise<Listener> {
    const listener = new Listener();
    fs.rmSync(socket, { force: true });
    await once(listener.server.listen(socket), "listening");
    return listener;
  }

  get url(): string {
    const { address, port } = this.server.address() as AddressInfo;
    return `http://${formatAddress({ host: UNSPECIFIED[address] ?? address, port })}`;
  }

  serve(handler: http.RequestListener): void {
    this.handler = handler;
    for (const exchange of this.early.splice(0)) handler(...exchange);
  }

  /** Cuts the open streams. Their clients reconnect, as after a restart. */
  cutStreams(): void {
    for (const response of this.responses)
      if (response.headersSent && !response.writableEnded) response.destroy();
  }

  /** Streams are cut and not ended, so that a follower cannot take this for the end of its run. */
  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}
