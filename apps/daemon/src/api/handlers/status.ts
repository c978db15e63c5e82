import type { DaemonInfo } from "@warden/protocol";
import type { Agents } from "../../admission/planning/agents.ts";
import { describeAgent } from "../../admission/planning/agents.ts";
import type { Runtimes } from "../../admission/runtimes.ts";
import type { Health } from "../../ops/health/health.ts";
import { programChecks } from "../../ops/health/program-checks.ts";
import type { StoreWatch } from "../../ops/health/store-watch.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import type { StreamServices } from "../http/fleet-stream.ts";
import { fleetStream } from "../http/fleet-stream.ts";
import type { Handlers } from "../http/handler.ts";
import { openApiDocument } from "../http/openapi.ts";
import { eventStream } from "../http/streams.ts";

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

interface StatusSources {
  gate: StoreGate<StreamServices>;
  self: DaemonUser;
  agents: Agents;
  runtimes: Runtimes;
  health: Health;
  storeWatch: StoreWatch;
  info: DaemonInfo;
}

/** These routes answer even while the store is damaged or away. */
export function statusHandlers({
  gate,
  self,
  agents,
  runtimes,
  health,
  storeWatch,
  info,
}: StatusSources): Handlers<Names> {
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
      return gate.storeHealth();
    },
    verifyStore: () => storeWatch.verifyNow().then(() => gate.storeHealth()),
    programs: async () => ({ checks: await programChecks(self, agents, runtimes) }),
    listAgents: () => ({ agents: [...agents.values()].map((agent) => describeAgent(agent, self.env.PATH)) }),
    daemon: () => info,
    fleetEvents: ({ query, identity, signal }) =>
      eventStream(fleetStream(gate, health, { only: query.run, viewer: identity.run_id }, signal)),
  };
}
