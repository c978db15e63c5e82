import type { Run } from "@warden/protocol";
import type { Context } from "../context.ts";
import type { Place } from "./locate.ts";

export interface Question {
  context: Context;
  place: Place;
  /** The start of the word. */
  typed: string;
  /** Aborts when the daemon has had its time. */
  signal: AbortSignal;
}

export interface Offer {
  word: string;
  about: string;
  /** Of a run that is offered by name, for a shell that cannot insert that name. */
  id?: string;
}

const LATEST = { open: 1000, closed: 200 };

/** What the daemon has for an argument or option of each name. */
export const NAMES: Record<string, (question: Question) => Promise<Offer[]>> = {
  async project({ context, signal }) {
    const { projects } = await context.client.call("listProjects", { signal });
    return projects.map(({ name, repo }) => ({ word: name, about: repo }));
  },
  async schedule({ context, signal }) {
    const { schedules } = await context.client.call("listSchedules", { signal });
    return schedules.map(({ name, cron, at }) => ({ word: name, about: cron ?? at ?? "" }));
  },
  async agent({ context, signal }) {
    const { agents } = await context.client.call("listAgents", { signal });
    return agents.map(({ name, harness, model }) => ({ word: name, about: model ?? harness }));
  },
  async token({ context, signal }) {
    const { tokens } = await context.client.call("listTokens", { signal });
    return tokens.map(({ name, read_only }) => ({ word: name, about: read_only ? "read-only" : "full" }));
  },
  async tag(question) {
    const tags = new Set((await latestRuns(question)).flatMap((run) => run.tags));
    return [...tags].map((word) => ({ word, about: "" }));
  },
};

/** The open runs, then the closed ones; each newest first. */
export async function latestRuns({ context: { client }, signal }: Question): Promise<Run[]> {
  const pages = await Promise.all(
    (["open", "closed"] as const).map((state) =>
      client.call("listRuns", { query: { state, limit: LATEST[state] }, signal }),
    ),
  );
  return pages.flatMap(({ runs }) => runs);
}
