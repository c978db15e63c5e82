import { HEADERS, type ReplyOf, type Run } from "@warden/protocol";
import type { Controls } from "../../execution/supervision/controls.ts";
import type { Message } from "../../execution/supervision/send.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import { addVerdict } from "../../runs/verdicts.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Call, Handlers } from "../http/handler.ts";

type Names = "addVerdict" | "cancel" | "finish" | "send" | "approve" | "deny" | "resume";

interface ControlServices extends RunViews {
  controls: Controls;
  fleet: Fleet;
  send(run: RunRecord, message: Message): Promise<ReplyOf<"send">>;
}

export function controlHandlers(gate: StoreGate<ControlServices>): Handlers<Names> {
  async function act(
    id: string,
    action: (controls: Controls, run: RunRecord) => Promise<RunRecord>,
  ): Promise<Run> {
    const { resolve, controls, view } = gate.services;
    return view(await action(controls, await resolve(id)));
  }

  function answer({ id, actor, body }: Call<"approve" | "deny">, allow: boolean): Promise<Run> {
    const { question: questionId, message } = body;
    return act(id, (controls, run) => controls.answer(run, actor, { allow, questionId, message }));
  }

  return {
    cancel: ({ id, actor, body }) => act(id, (controls, run) => controls.cancel(run, actor, body.grace)),
    finish: ({ id, actor }) => act(id, (controls, run) => controls.finish(run, actor)),
    async send({ id, actor, body: { text }, header }) {
      const { resolve, send } = gate.services;
      return send(await resolve(id), {
        text,
        actor,
        idempotencyKey: header(HEADERS.idempotencyKey) || undefined,
      });
    },
    addVerdict: ({ id, actor, body }) =>
      act(id, (_controls, run) => addVerdict(gate.services.fleet, run, body, actor)),
    approve: (call) => answer(call, true),
    deny: (call) => answer(call, false),
    resume: ({ id, actor, body }) => act(id, (controls, run) => controls.resume(run, actor, body.delay)),
  };
}
