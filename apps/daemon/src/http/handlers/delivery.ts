import type { CoreKeeper } from "../../core/keeper.ts";
import { deliverAgain } from "../../delivery/deliver-again.ts";
import { diffOf } from "../../delivery/diff.ts";
import { mergeRun } from "../../delivery/merge.ts";
import { planPrune, prune } from "../../delivery/prune.ts";
import { filesOf } from "../../workspaces/kept-files.ts";
import type { Handlers } from "../handler.ts";
import { Streamed } from "../streams.ts";

type Names = "diff" | "files" | "deliver" | "merge" | "planPrune" | "prune";

export function deliveryHandlers(keeper: CoreKeeper): Handlers<Names> {
  return {
    async diff({ id, query }) {
      const { delivery, resolve, fetchWork } = keeper.core;
      const run = await resolve(id);
      await fetchWork(run);
      const diff = await diffOf(delivery, run, query);
      return "files" in diff ? diff : new Streamed({ "content-type": "text/plain; charset=utf-8" }, diff);
    },
    async files({ id, query }) {
      const { delivery, resolve } = keeper.core;
      const files = await filesOf(delivery, await resolve(id), query.path);
      return "files" in files ? files : new Streamed({ "content-type": "application/octet-stream" }, files);
    },
    async deliver({ id, body, actor }) {
      const { delivery, resolve, view } = keeper.core;
      return view(await deliverAgain(delivery, await resolve(id), body, actor));
    },
    async merge({ id, body, actor }) {
      const { delivery, resolve } = keeper.core;
      return mergeRun(delivery, await resolve(id), body, actor);
    },
    async planPrune({ body }) {
      const { delivery, store } = keeper.core;
      return { branches: await planPrune({ ...delivery, store }, body) };
    },
    prune: async ({ body, actor }) => ({ branches: await prune(keeper.core.delivery, body, actor) }),
  };
}
