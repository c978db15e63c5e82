import { answerWithin } from "@warden/async";
import { messageOf, plainLine, WardenError } from "@warden/base";
import type Docker from "dockerode";

const DEADLINE_MS = 15_000;

/** A Docker engine on this machine. The library is large, so it is loaded at the first request. */
export class Engine {
  private client: Promise<Docker> | undefined;

  constructor(readonly socket: string) {}

  /** With no deadline, for streams. */
  connect(): Promise<Docker> {
    // Left open, these would be taken from DOCKER_HOST.
    const options = { socketPath: this.socket, host: undefined, port: undefined, protocol: "http" as const };
    this.client ??= import("dockerode").then(({ default: Client }) => new Client(options));
    return this.client;
  }

  /** Throws what the engine says, with its `statusCode`, or `runtime_unavailable` if it says nothing. */
  async ask<Answer>(request: (docker: Docker) => Promise<Answer>): Promise<Answer> {
    const docker = await this.connect();
    try {
      return await answerWithin(DEADLINE_MS, request(docker));
    } catch (error) {
      if (statusOf(error) !== undefined) throw error;
      throw new WardenError(
        "runtime_unavailable",
        `the Docker engine at ${this.socket} cannot be reached: ${messageOf(error)}`,
        "start it, see that the daemon's user may use that socket, or set docker.host in config.yaml",
      );
    }
  }

  /** Those that bear all the labels, running or not. */
  list(labels: Record<string, string>): Promise<Docker.ContainerInfo[]> {
    const label = Object.entries(labels).map(([name, value]) => `${name}=${value}`);
    return this.ask((docker) => docker.listContainers({ all: true, filters: { label } }));
  }

  /** Kills it if need be. One that is gone or going already is no failure. */
  async remove(id: string): Promise<void> {
    await this.ask((docker) => docker.getContainer(id).remove({ force: true, v: true })).catch((error) => {
      if (statusOf(error) !== 404 && statusOf(error) !== 409) throw error;
    });
  }

  async removeAll(labels: Record<string, string>): Promise<void> {
    for (const { Id } of await this.list(labels)) await this.remove(Id);
  }
}

export function statusOf(error: unknown): number | undefined {
  return (error as { statusCode?: number } | null)?.statusCode;
}

export function nullIfMissing(error: unknown): null {
  if (statusOf(error) === 404) return null;
  throw error;
}

/** The engine's own words. */
export function complaintOf(error: unknown): string {
  return plainLine(messageOf(error).replace(/^\(HTTP code \d+\) .*? - /, "")).trim();
}
