import { WardenError } from "@warden/base";
import type { RouteName } from "@warden/protocol";
import type { Redactor } from "@warden/secrets";
import type { Health } from "../../ops/health/health.ts";
import type { RunReader } from "../../runs/output/run-reader.ts";
import type { RunRecord, RunStore } from "../../runs/record.ts";
import { pageOfRuns } from "../../runs/search.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { Ledger } from "../../spend/ledger.ts";
import { spendReport } from "../../spend/report.ts";
import type { Identity } from "../access/identity.ts";
import type { StreamServices } from "../http/fleet-stream.ts";
import { fleetStream } from "../http/fleet-stream.ts";
import type { Call, Handlers } from "../http/handler.ts";
import { eventStream, outputStream, Streamed } from "../http/streams.ts";
import { listProjectRuns } from "./project-runs.ts";
import { publicOutput } from "./public-output.ts";
import type { PublicServices, PublicView } from "./public-view.ts";

export const VISITOR: Identity = { actor: "visitor", kind: "visitor", read_only: true, run_id: null };

export interface VisitorServices extends StreamServices, PublicServices {
  reader: RunReader;
  store: RunStore;
  ledger: Ledger;
}

type AnyHandler = (call: Call<RouteName>) => unknown;

const OF_ONE_RUN: RouteName[] = ["getRun", "logs", "events", "diff"];

/** Visitors have a table of handlers to themselves, so a new route is closed to them until it is added there. */
export function withVisitors(
  handlers: Handlers,
  gate: StoreGate<VisitorServices>,
  health: Health,
  publicView: PublicView,
): Handlers {
  const forVisitors = visitorHandlers(handlers, gate, health, publicView) as Partial<
    Record<RouteName, AnyHandler>
  >;

  async function receive(name: RouteName, call: Call<RouteName>): Promise<unknown> {
    const handler = forVisitors[name];
    if (!handler)
      throw new WardenError(
        "unauthorized",
        "this is not public",
        "log in with the link that `warden web` prints",
      );
    const conceal = (error: unknown): never => {
      throw publicView.conceal(error);
    };
    if (!OF_ONE_RUN.includes(name)) return Promise.resolve(call).then(handler).catch(conceal);
    const run = await publicView.find(call.id).catch(conceal);
    if (!run) throw new WardenError("not_found", "no public run has this id", "check the address, or log in");
    const reply = await Promise.resolve(call).then(handler).catch(conceal);
    // Whatever a route gives of a run is redacted here, so that none can forget it.
    const redactor = publicView.redactorOf(run);
    if (reply instanceof Streamed) return reply.through((chunks) => redactor.chunks(chunks));
    return redactor.data(reply instanceof Response ? await reply.json() : reply);
  }

  const entries = (Object.entries(handlers) as [RouteName, AnyHandler][]).map(
    ([name, handler]): [RouteName, AnyHandler] => [
      name,
      (call) => (call.identity === VISITOR ? receive(name, call) : handler(call)),
    ],
  );
  return Object.fromEntries(entries) as Handlers;
}

function visitorHandlers(
  { whoami, events, diff }: Handlers,
  gate: StoreGate<VisitorServices>,
  health: Health,
  publicView: PublicView,
): Partial<Handlers> {
  return {
    whoami,
    events,
    async logs({ id, query, signal }) {
      const { reader, resolve } = gate.services;
      const redactorOf = (run: RunRecord): Redactor => publicView.redactorOf(run);
      return outputStream(await publicOutput(reader, await resolve(id), query, redactorOf, signal));
    },
    // A binary patch is compressed, so no secret could be found in it.
    // The rest of its change may hold secrets that only other runs knew.
    diff: (call) => diff({ ...call, query: { ...call.query, binary: false, run: true } }),
    getRun: async ({ id }) => publicView.view(await gate.services.resolve(id)),
    listRuns: ({ query }) =>
      pageOfRuns(
        (each) =>
          listProjectRuns(gate.services.store, publicView.projects, each, (record) =>
            publicView.view(record),
          ),
        query,
      ),
    fleetEvents: ({ query, signal }) =>
      eventStream(fleetStream(gate, health, { only: query.run, viewer: null, publicView }, signal)),
    spend: ({ query }) =>
      spendReport(
        gate.services.ledger.shares().filter(({ project }) => publicView.has(project)),
        { budgets: [], windows: [], usage_limits: [] },
        query,
      ),
  };
}
