import { type Caller, HEADERS, type Run, type RunSpec } from "@warden/protocol";
import type { CoreKeeper } from "../../core/keeper.ts";
import type { Call, Handlers } from "../handler.ts";

type Names = "dispatch" | "dispatchBatch" | "queue" | "pauseQueue" | "resumeQueue";

export function dispatchHandlers(keeper: CoreKeeper): Handlers<Names> {
  async function dispatch(call: Call<Names>, specs: RunSpec[], caller: Caller | undefined): Promise<Run[]> {
    const { dispatcher, view } = keeper.core;
    const records = await dispatcher.dispatch({
      specs,
      caller,
      actor: call.actor,
      trigger: call.header(HEADERS.client) === "cli" ? "operator" : "api",
      idempotencyKey: call.header(HEADERS.idempotencyKey) || undefined,
    });
    return records.map(view);
  }

  return {
    async dispatch(call) {
      const { caller, ...spec } = call.body;
      return (await dispatch(call, [spec], caller))[0] as Run;
    },
    dispatchBatch: async (call) => ({ runs: await dispatch(call, call.body.runs, call.body.caller) }),
    queue: () => keeper.core.queue.status(),
    pauseQueue: ({ actor }) => keeper.core.queue.setPaused(true, actor),
    resumeQueue: ({ actor }) => keeper.core.queue.setPaused(false, actor),
  };
}
