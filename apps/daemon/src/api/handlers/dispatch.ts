import { type Caller, HEADERS, type Run, type RunSpec } from "@warden/protocol";
import { bringBack } from "../../admission/dependencies/bring-back.ts";
import type { Dispatcher, DispatchRequest } from "../../admission/dispatch/dispatcher.ts";
import { continueFromPullRequest } from "../../admission/planning/continue-from-pr.ts";
import {
  continueRun,
  type FollowUp,
  type FollowUpServices,
  retryRun,
} from "../../admission/planning/follow-up.ts";
import { dispatchPlan, previewPlan } from "../../admission/plans/dispatch-plan.ts";
import type { Queue } from "../../admission/queue/queue.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import { triggerOf } from "../access/trigger.ts";
import type { Call, Handlers } from "../http/handler.ts";

type Names =
  | "dispatch"
  | "dispatchBatch"
  | "dispatchPlan"
  | "previewPlan"
  | "continue"
  | "retry"
  | "queue"
  | "pauseQueue"
  | "resumeQueue";

interface DispatchServices extends RunViews, FollowUpServices {
  dispatcher: Dispatcher;
  fleet: Fleet;
  queue: Queue;
}

export function dispatchHandlers(gate: StoreGate<DispatchServices>): Handlers<Names> {
  async function dispatch(
    call: Call<Names>,
    specs: RunSpec[],
    caller: Caller | undefined,
    followUp?: FollowUp,
  ): Promise<Run[]> {
    const { dispatcher, view } = gate.services;
    return (await dispatcher.dispatch({ ...senderOf(call), specs, caller, followUp })).map(view);
  }

  async function retry(call: Call<"retry">): Promise<Run> {
    const { services } = gate;
    const { caller, env = {} } = call.body;
    const earlier = await services.resolve(call.id);
    const run = await dispatchFollowUp(call, earlier, retryRun);
    const told = await bringBack(services.delivery, services.store, earlier, (behind) => {
      // Each keeps its own options. The values of its variables were not stored, so it takes those that are given now.
      const own = Object.entries(env).filter(([name]) => behind.internal.asked.envNames.includes(name));
      return retryRun(services, behind, { caller, env: Object.fromEntries(own) }, async (spec, followUp) => {
        const request = { ...senderOf(call), idempotencyKey: undefined, specs: [spec], caller, followUp };
        return (await services.dispatcher.dispatch(request))[0] as RunRecord;
      });
    });
    return { ...run, warnings: [...run.warnings, ...told] };
  }

  async function dispatchFollowUp(
    call: Call<"continue" | "retry">,
    earlier: RunRecord,
    make: typeof continueRun,
  ): Promise<Run> {
    const runs = await make(gate.services, earlier, call.body, (spec, followUp) =>
      dispatch(call, [spec], call.body.caller, followUp),
    );
    return runs[0] as Run;
  }

  return {
    async dispatch(call) {
      const { caller, ...spec } = call.body;
      return (await dispatch(call, [spec], caller))[0] as Run;
    },
    dispatchBatch: async (call) => ({ runs: await dispatch(call, call.body.runs, call.body.caller) }),
    async dispatchPlan(call) {
      const { caller, ...plan } = call.body;
      const { runs, tag } = await dispatchPlan(gate.services, plan, { ...senderOf(call), caller });
      return { runs: runs.map(gate.services.view), tag };
    },
    previewPlan(call) {
      const { caller, ...plan } = call.body;
      return previewPlan(gate.services, plan, { ...senderOf(call), caller });
    },
    continue: async (call) =>
      dispatchFollowUp(
        call,
        await gate.services.resolve(call.id),
        call.body.from_pr ? continueFromPullRequest : continueRun,
      ),
    retry,
    queue: () => gate.services.queue.status(),
    pauseQueue: ({ actor }) => gate.services.queue.setPaused(true, actor),
    resumeQueue: ({ actor }) => gate.services.queue.setPaused(false, actor),
  };
}

function senderOf(call: Call<Names>): Omit<DispatchRequest, "specs" | "caller"> {
  return {
    actor: call.actor,
    trigger: triggerOf(call.identity, call.header(HEADERS.client)),
    parentId: call.identity.run_id ?? undefined,
    idempotencyKey: call.header(HEADERS.idempotencyKey) || undefined,
  };
}
