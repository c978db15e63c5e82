import { diffOf } from "../../changes/diff.ts";
import { discardChange } from "../../changes/discard.ts";
import { listChanges, showChange } from "../../changes/list.ts";
import { mergeChange } from "../../changes/merge.ts";
import { packChange } from "../../changes/pack-change.ts";
import { planPrune, prune } from "../../changes/prune/prune.ts";
import { deliverAgain } from "../../changes/publish/deliver-again.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { unwatchChange, watchChange } from "../../changes/watch/request.ts";
import { requireBranch } from "../../repos/workspaces/git-run.ts";
import { filesOf } from "../../repos/workspaces/kept-files.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Handlers } from "../http/handler.ts";
import { Streamed } from "../http/streams.ts";

type Names =
  | "diff"
  | "commits"
  | "files"
  | "deliver"
  | "merge"
  | "discard"
  | "watch"
  | "unwatch"
  | "listChanges"
  | "getChange"
  | "planPrune"
  | "prune";

interface DeliveryServices extends RunViews {
  delivery: ChangeServices;
  /** Brings the workspace here up to date, if the run works on a copy elsewhere. */
  fetchWork(run: RunRecord): Promise<void>;
}

export function deliveryHandlers(gate: StoreGate<DeliveryServices>): Handlers<Names> {
  return {
    async diff({ id, query }) {
      const { delivery, resolve, fetchWork } = gate.services;
      const diff = await diffOf(delivery, await resolve(id), query, fetchWork);
      return "files" in diff ? diff : new Streamed({ "content-type": "text/plain; charset=utf-8" }, diff);
    },
    async commits({ id, query }) {
      const { delivery, resolve } = gate.services;
      const pack = await packChange(delivery, await resolve(id), query.head);
      return new Streamed({ "content-type": "application/octet-stream" }, pack);
    },
    async files({ id, query }) {
      const { delivery, resolve } = gate.services;
      const files = await filesOf(delivery, await resolve(id), query.path);
      return "files" in files ? files : new Streamed({ "content-type": "application/octet-stream" }, files);
    },
    async deliver({ id, body, actor }) {
      const { delivery, resolve, view } = gate.services;
      const { run, published } = await deliverAgain(delivery, await resolve(id), body, actor);
      return {
        ...view(run),
        published: published.map(({ id: commit, subject }) => ({ id: commit, subject })),
      };
    },
    async merge({ id, body, actor }) {
      const { delivery, resolve } = gate.services;
      return mergeChange(delivery, await resolve(id), body, actor);
    },
    async discard({ id, actor }) {
      const { delivery, resolve } = gate.services;
      return discardChange(delivery, await resolve(id), actor);
    },
    async watch({ id, body, actor }) {
      const { delivery, resolve } = gate.services;
      return watchChange(delivery, await resolve(id), body, actor);
    },
    async unwatch({ id }) {
      const { delivery, resolve } = gate.services;
      return unwatchChange(delivery, await resolve(id));
    },
    listChanges: ({ query }) => listChanges(gate.services.delivery, query),
    async getChange({ id }) {
      const { delivery, resolve } = gate.services;
      return showChange(delivery, requireBranch(await resolve(id)));
    },
    planPrune: async ({ body }) => ({ branches: await planPrune(gate.services.delivery, body) }),
    prune: async ({ body, actor }) => ({ branches: await prune(gate.services.delivery, body, actor) }),
  };
}
