import { deliverAgain } from "../../changes/deliver-again.ts";
import { diffOf } from "../../changes/diff.ts";
import { mergeRun } from "../../changes/merge.ts";
import { planPrune, prune } from "../../changes/prune.ts";
import type { DeliveryParts } from "../../repos/workspaces/git-run.ts";
import { filesOf } from "../../repos/workspaces/kept-files.ts";
import type { RunRecord, RunStore } from "../../runs/record.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Handlers } from "../http/handler.ts";
import { Streamed } from "../http/streams.ts";

type Names = "diff" | "files" | "deliver" | "merge" | "planPrune" | "prune";

interface DeliveryServices extends RunViews {
  delivery: DeliveryParts;
  store: RunStore;
  /** Brings the workspace here up to date, if the run works on a copy elsewhere. */
  fetchWork(run: RunRecord): Promise<void>;
}

export function deliveryHandlers(gate: StoreGate<DeliveryServices>): Handlers<Names> {
  return {
    async diff({ id, query }) {
      const { delivery, resolve, fetchWork } = gate.services;
      const run = await resolve(id);
      await fetchWork(run);
      const diff = await diffOf(delivery, run, query);
      return "files" in diff ? diff : new Streamed({ "content-type": "text/plain; charset=utf-8" }, diff);
    },
    async files({ id, query }) {
      const { delivery, resolve } = gate.services;
      const files = await filesOf(delivery, await resolve(id), query.path);
      return "files" in files ? files : new Streamed({ "content-type": "application/octet-stream" }, files);
    },
    async deliver({ id, body, actor }) {
      const { delivery, resolve, view } = gate.services;
      return view(await deliverAgain(delivery, await resolve(id), body, actor));
    },
    async merge({ id, body, actor }) {
      const { delivery, resolve } = gate.services;
      return mergeRun(delivery, await resolve(id), body, actor);
    },
    async planPrune({ body }) {
      const { delivery, store } = gate.services;
      return { branches: await planPrune({ ...delivery, store }, body) };
    },
    prune: async ({ body, actor }) => ({ branches: await prune(gate.services.delivery, body, actor) }),
  };
}
