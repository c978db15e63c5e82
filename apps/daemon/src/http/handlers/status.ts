import type { DaemonInfo } from "@warden/protocol";
import type { Host } from "../../core/host.ts";
import type { CoreKeeper } from "../../core/keeper.ts";
import { describeAgent } from "../../dispatch/agents.ts";
import type { Health } from "../../health/health.ts";
import { programChecks } from "../../health/program-checks.ts";
import type { StoreWatch } from "../../health/store-watch.ts";
import { fleetStream } from "../fleet-stream.ts";
import type { Handlers } from "../handler.ts";
import { openApiDocument } from "../openapi.ts";
import { eventStream } from "../streams.ts";

type Names =
  | "liveness"
  | "readiness"
  | "openApi"
  | "health"
  | "storeHealth"
  | "verifyStore"
  | "programs"
  | "listAgents"
  | "daemon"
  | "fleetEvents";

export interface StatusParts {
  host: Host;
  keeper: CoreKeeper;
  health: Health;
  storeWatch: StoreWatch;
  info: DaemonInfo;
}

/** These answer whatever state the store is in. */
export function statusHandlers({ host, keeper, health, storeWatch, info }: StatusParts): Handlers<Names> {
  return {
    liveness: () => ({ ok: true }),
    readiness() {
      if (health.report().healthy) return { ready: true };
      // Anyone may ask, so the cause is left to the health report.
      const body = {
        ready: false,
        error: "a health check fails",
        code: "not_ready",
        next_step: "run `warden doctor`",
      };
      return Response.json(body, { status: 503 });
    },
    openApi: openApiDocument,
    health: () => health.freshReport(),
    storeHealth() {
      storeWatch.keepFresh();
      return keeper.storeHealth();
    },
    verifyStore: () => storeWatch.verifyNow().then(() => keeper.storeHealth()),
    programs: async () => ({ checks: await programChecks(host) }),
    listAgents: () => ({ agents: [...host.agents.values()].map(describeAgent) }),
    daemon: () => info,
    fleetEvents: ({ query, identity, signal }) =>
      eventStream(fleetStream(keeper, health, { only: query.run, viewer: identity.run_id }, signal)),
  };
}
