import { type Caller, HEADERS, type Run, type RunSpec } from "@warden/protocol";
import type { Dispatcher } from "../../admission/dispatch/dispatcher.ts";
import {
  continueRun,
  type FollowUp,
  type FollowUpServices,
  retryRun,
} from "../../admission/planning/follow-up.ts";
import type { Queue } from "../../admission/queue/queue.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import { triggerOf } from "../access/trigger.ts";
import type { Call, Handlers } from "../http/handler.ts";

type Names = "dispatch" | "dispatchBatch" | "continue" | "retry" | "queue" | "pauseQueue" | "resumeQueue";

interface DispatchServices extends RunViews, FollowUpServices {
  dispatcher: Dispatcher;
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
    const records = await dispatcher.dispatch({
      specs,
      caller,
      followUp,
      actor: call.actor,
      trigger: triggerOf(call.identity, call.header(HEADERS.client)),
      parentId: call.identity.run_id ?? undefined,
      idempotencyKey: call.header(HEADERS.idempotencyKey) || undefined,
    });
    return records.map(view);
  }

  async function dispatchFollowUp(call: Call<"continue" | "retry">, make: typeof continueRun): Promise<Run> {
    const { services } = gate;
    const runs = await make(services, await services.resolve(call.id), call.body, (spec, followUp) =>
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
    continue: (call) => dispatchFollowUp(call, continueRun),
    retry: (call) => dispatchFollowUp(call, retryRun),
    queue: () => gate.services.queue.status(),
    pauseQueue: ({ actor }) => gate.services.queue.setPaused(true, actor),
    resumeQueue: ({ actor }) => gate.services.queue.setPaused(false, actor),
  };
}
