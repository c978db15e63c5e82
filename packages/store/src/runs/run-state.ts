import type { Engine } from "../engine.ts";
import type { Change, Line } from "../format/line.ts";
import { idsFrom } from "../level/postings.ts";
import { Feed } from "./feed.ts";

/** The three collections of runs as one whole, with the follow-up writes that they still owe each other. */
export class RunState {
  readonly feed: Feed;
  /** Lines of `agents` whose runs are in `closed` already. They count for nothing, and await their tombstones. */
  readonly superseded = new Map<string, Line>();

  constructor(readonly engine: Engine) {
    this.feed = new Feed(engine);
    const open = engine.view("agents");
    for (const id of open.ids()) {
      if (engine.view("closed").get(id)) this.superseded.set(id, open.require(id));
    }
  }

  find(id: string): { line: Line; closed: boolean } | null {
    const open = this.superseded.has(id) ? null : this.engine.view("agents").get(id);
    const line = open ?? this.engine.view("closed").get(id);
    return line && { line, closed: !open };
  }

  findIds(prefix: string, limit: number): string[] {
    const idsIn = (name: string): string[] => {
      const ids: string[] = [];
      for (const id of this.engine.view(name).ids(idsFrom(prefix))) {
        if (ids.length >= limit || !id.startsWith(prefix)) break;
        ids.push(id);
      }
      return ids;
    };
    return [...new Set([...idsIn("agents"), ...idsIn("closed")])].sort().slice(0, limit);
  }

  /** Tombstones ride along with any commit to `agents`, ahead of the records that may reuse their terms. */
  async commitOpen(puts: Change[], onVisible?: () => void): Promise<void> {
    const { writer } = this.engine;
    const tombstones = [...this.superseded.values()].map(
      ({ id, rev }): Change => ({ op: "delete", id, rev: rev + 1, writer }),
    );
    if (tombstones.length + puts.length === 0) return;
    await this.engine.commit("agents", [...tombstones, ...puts], () => {
      this.superseded.clear();
      onVisible?.();
    });
  }

  async commitClosed(puts: Change[], onVisible: () => void): Promise<void> {
    const open = puts.map(({ id }) => this.engine.view("agents").get(id));
    await this.engine.commit("closed", puts, () => {
      for (const line of open) if (line) this.superseded.set(line.id, line);
      onVisible();
    });
  }

  async settle(): Promise<void> {
    await this.feed.flush();
    await this.commitOpen([]);
  }
}
