import { DEFAULT_GRACE_MS, HEADERS, type Run } from "@warden/protocol";
import type { CoreKeeper } from "../../core/keeper.ts";
import type { RunRecord } from "../../fleet/record.ts";
import { addVerdict } from "../../fleet/verdicts.ts";
import type { Controls } from "../../supervision/controls.ts";
import type { Call, Handlers } from "../handler.ts";

type Names = "addVerdict" | "cancel" | "finish" | "send" | "approve" | "deny" | "resume";

export function controlHandlers(keeper: CoreKeeper): Handlers<Names> {
  async function act(
    id: string,
    action: (controls: Controls, run: RunRecord) => Promise<RunRecord>,
  ): Promise<Run> {
    const { resolve, controls, view } = keeper.core;
    return view(await action(controls, await resolve(id)));
  }

  function answer({ id, actor, body }: Call<"approve" | "deny">, allow: boolean): Promise<Run> {
    const { question: questionId, message } = body;
    return act(id, (controls, run) => controls.answer(run, actor, { allow, questionId, message }));
  }

  return {
    cancel: ({ id, actor, body: { grace = DEFAULT_GRACE_MS } }) =>
      act(id, async (controls, run) => {
        const cancelled = await controls.cancel(run, actor, grace);
        // Its descendants are stopping already. The reply waits for them too.
        const descendants = cancelled.state === "cancelled" ? keeper.core.families.open.of(run.id) : [];
        await Promise.allSettled(descendants.map((each) => controls.cancel(each, actor, grace)));
        return cancelled;
      }),
    finish: ({ id, actor }) => act(id, (controls, run) => controls.finish(run, actor, DEFAULT_GRACE_MS)),
    async send({ id, actor, body: { text }, header }) {
      const { resolve, send } = keeper.core;
      return send(await resolve(id), {
        text,
        actor,
        idempotencyKey: header(HEADERS.idempotencyKey) || undefined,
      });
    },
    addVerdict: ({ id, actor, body }) =>
      act(id, (_controls, run) => addVerdict(keeper.core.fleet, run, body, actor)),
    approve: (call) => answer(call, true),
    deny: (call) => answer(call, false),
    resume: ({ id, actor, body }) => act(id, (controls, run) => controls.resume(run, actor, body.delay ?? 0)),
  };
}
