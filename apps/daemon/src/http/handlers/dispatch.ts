import { type Caller, HEADERS, type Run, type RunSpec } from "@warden/protocol";
import type { CoreKeeper } from "../../core/keeper.ts";
import { continueRun, retryRun, type Sequel } from "../../delivery/sequel.ts";
import type { Call, Handlers } from "../handler.ts";

type Names = "dispatch" | "dispatchBatch" | "continue" | "retry" | "queue" | "pauseQueue" | "resumeQueue";

export function dispatchHandlers(keeper: CoreKeeper): Handlers<Names> {
  async function dispatch(
    call: Call<Names>,
    specs: RunSpec[],
    caller: Caller | undefined,
    sequel?: Sequel,
  ): Promise<Run[]> {
    const { dispatcher, view } = keeper.core;
    const records = await dispatcher.dispatch({
      specs,
      caller,
      sequel,
      actor: call.actor,
      trigger: triggerOf(call),
      parentId: call.identity.run_id ?? undefined,
      idempotencyKey: call.header(HEADERS.idempotencyKey) || undefined,
    });
    return records.map(view);
  }

  async function dispatchSequel(call: Call<"continue" | "retry">, make: typeof continueRun): Promise<Run> {
    const { core } = keeper;
    const { caller, ...changes } = call.body;
    const runs = await make(core, await core.resolve(call.id), changes, (spec, sequel) =>
      dispatch(call, [spec], caller, sequel),
    );
    return runs[0] as Run;
  }

  return {
    async dispatch(call) {
      const { caller, ...spec } = call.body;
      return (await dispatch(call, [spec], caller))[0] as Run;
    },
    dispatchBatch: async (call) => ({ runs: await dispatch(call, call.body.runs, call.body.caller) }),
    continue: (call) => dispatchSequel(call, continueRun),
    retry: (call) => dispatchSequel(call, retryRun),
    queue: () => keeper.core.queue.status(),
    pauseQueue: ({ actor }) => keeper.core.queue.setPaused(true, actor),
    resumeQueue: ({ actor }) => keeper.core.queue.setPaused(false, actor),
  };
}

function triggerOf({ header, identity }: Pick<Call<Names>, "header" | "identity">): Run["trigger"] {
  const client = header(HEADERS.client) ?? "";
  if (client === "mcp") return "mcp";
  return identity.kind !== "run" && ["cli", "tui", "web"].includes(client) ? "operator" : "api";
}
