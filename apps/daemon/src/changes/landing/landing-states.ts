import { Listeners } from "@warden/async";
import type { Run } from "@warden/protocol";
import type { Changes } from "../changes.ts";
import type { ChangeRecord } from "../record.ts";

/** Which changes are landing or were blocked, in a queue or on a forge. It is held in memory, so that listing runs reads no change. */
export class LandingStates {
  readonly changed = new Listeners<ChangeRecord>();
  private readonly states = new Map<string, Run["landing"]>();

  static async load(changes: Changes): Promise<LandingStates> {
    const states = new LandingStates();
    for (const index of ["landing", "proposed", "blocked"] as const)
      for await (const page of changes.all(index)) for (const change of page) states.notice(change);
    changes.changed.add((change) => states.notice(change));
    return states;
  }

  of(changeId: string): Run["landing"] {
    return this.states.get(changeId) ?? null;
  }

  private notice(change: ChangeRecord): void {
    const { id, landing, watch, blocked, closed } = change;
    const state = closed ? null : landing ? "queued" : blocked ? "blocked" : watch?.land ? "queued" : null;
    if (state === this.of(id)) return;
    if (state === null) this.states.delete(id);
    else this.states.set(id, state);
    this.changed.emit(change);
  }
}
