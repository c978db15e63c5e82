import { HEADERS, type ReplyOf, type Run } from "@warden/protocol";
import type { Controls } from "../../execution/supervision/controls.ts";
import type { Message } from "../../execution/supervision/send.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import { addVerdict } from "../../runs/verdicts.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Call, Handlers } from "../http/handler.ts";

type Names =
  | "addVerdict"
  | "cancel"
  | "cancelQueued"
  | "finish"
  | "takeover"
  | "handback"
  | "send"
  | "approve"
  | "deny"
  | "resume";

interface ControlServices extends RunViews {
  controls: Controls;
  fleet: Fleet;
  /** A user's text, with the run's secrets hidden and cut to what the feed takes. */
  forTheFeed(run: RunRecord, text: string): string;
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

  function answer(
    { id, actor, body }: Call<"approve" | "deny">,
    allow: boolean,
    always?: string | boolean,
  ): Promise<Run> {
    const { question: questionId, message } = body;
    return act(id, (controls, run) => controls.answer(run, actor, { allow, questionId, message, always }));
  }

  return {
    cancel: ({ id, actor, body }) => act(id, (controls, run) => controls.cancel(run, actor, body.grace)),
    async cancelQueued({ actor, identity: { run_id }, body: { tag, grace } }) {
      const { controls, view } = gate.services;
      // To a run, any but its own children are as if they did not exist.
      const isMeant = ({ parent_id, tags }: RunRecord): boolean =>
        (run_id === null || parent_id === run_id) && (tag === undefined || tags.includes(tag));
      const { cancelled, left } = await controls.cancelQueued(isMeant, actor, grace);
      return { runs: cancelled.map((run) => view(run)), left };
    },
    finish: ({ id, actor }) => act(id, (controls, run) => controls.finish(run, actor)),
    takeover: ({ id, actor }) =>
      act(id, (controls, run) => controls.switchMode(run, { type: "takeover", actor, data: {} }, null)),
    handback: ({ id, actor, body: { prompt } }) =>
      act(id, (controls, run) => {
        const data = { text: prompt && gate.services.forTheFeed(run, prompt) };
        return controls.switchMode(run, { type: "handback", actor, data }, prompt ?? null);
      }),
    async send({ id, actor, body: { text, interrupt = false }, header }) {
      const { resolve, send } = gate.services;
      return send(await resolve(id), {
        text,
        actor,
        interrupt,
        idempotencyKey: header(HEADERS.idempotencyKey) || undefined,
      });
    },
    addVerdict: ({ id, actor, body }) =>
      act(id, (_controls, run) => addVerdict(gate.services.fleet, run, body, actor)),
    approve: (call) => answer(call, true, call.body.always),
    deny: (call) => answer(call, false),
    resume: ({ id, actor, body }) => act(id, (controls, run) => controls.resume(run, actor, body.delay)),
  };
}
