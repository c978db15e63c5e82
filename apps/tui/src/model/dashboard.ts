import { toWardenError, type WardenError } from "@warden/base";
import { type Client, LiveChanges, LiveFleet, type Notice } from "@warden/client";
import { searchChangesFor, searchFor } from "@warden/presentation";
import type { Caller, Run } from "@warden/protocol";
import { LIST, type Size, type State } from "./state.ts";

/** The dashboard's whole reach into the world. */
export interface Link {
  client: Client;
  /** What a new run inherits from this process, if the daemon is on this machine. */
  caller(): Caller | undefined;
  /** Gives the terminal to a run until the operator leaves it. */
  attach(run: Run): Promise<void>;
}

/** Why the screen is given up. A function needs the terminal for a while. */
export type Departure = "quit" | "repaint" | (() => Promise<void>);

const NOTICE_MS = 6000;

/** The state lives outside React, so that it outlasts an attach, and each key sees what the one before it did. */
export class Dashboard {
  state: State;
  depart: (departure: Departure) => void = () => {};
  private readonly fleet: LiveFleet;
  private readonly changes: LiveChanges;
  private stopFollowingChanges = (): void => {};
  private readonly listeners = new Set<() => void>();
  /** A run that was just started from here, and is to be selected once it is listed. */
  private expected: string | null = null;

  constructor(
    readonly link: Link,
    { columns, rows }: Size,
  ) {
    this.fleet = new LiveFleet(link.client);
    this.changes = new LiveChanges(link.client, this.fleet);
    this.state = {
      listing: "runs",
      liveChanges: this.changes.getSnapshot(),
      changes: [],
      selectedChange: null,
      changeView: "details",
      live: this.fleet.getSnapshot(),
      runs: [],
      selected: null,
      filter: "",
      view: "output",
      scroll: 0,
      isZoomed: false,
      isReadOnly: false,
      mode: LIST,
      notice: null,
      size: { columns, rows },
    };
  }

  readonly getSnapshot = (): State => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  connect(): () => void {
    const stopFollowingRuns = this.fleet.subscribe(() => {
      const live = this.fleet.getSnapshot();
      if (live.connection === "live" && this.state.live.connection !== "live") void this.learnRights();
      this.set({ live });
    });
    return () => {
      stopFollowingRuns();
      this.stopFollowingChanges();
    };
  }

  /** The changes are read only while they are on the screen, since that costs the daemon a look at git. */
  list(listing: State["listing"]): void {
    if (listing === this.state.listing) return;
    if (listing === "runs") this.stopFollowingChanges();
    else
      this.stopFollowingChanges = this.changes.subscribe(() =>
        this.set({ liveChanges: this.changes.getSnapshot() }),
      );
    this.set({ listing, filter: "", isZoomed: false });
  }

  departure(): Promise<Departure> {
    return new Promise((resolve) => {
      this.depart = resolve;
    });
  }

  /** The selection stays on its run. If that has left the list, it goes to the row that took its place. */
  set(changes: Partial<State>): void {
    const before = this.state;
    const next = { ...before, ...changes };
    const isSameList = next.live.fleet === before.live.fleet && next.filter === before.filter;
    const runs = isSameList ? before.runs : (next.live.fleet?.runs ?? []).filter(searchFor(next.filter));
    const find = (wanted?: string | null): Run | undefined => runs.find(({ id }) => id === wanted);
    const arrived = find(this.expected);
    if (arrived || changes.selected) this.expected = null;
    const place = before.selected && next.filter === before.filter ? before.runs.indexOf(before.selected) : 0;
    const selected = arrived ?? find(next.selected?.id) ?? runs[place] ?? runs.at(-1) ?? null;
    const after = { ...next, runs, selected, ...listedChanges(before, next) };
    this.state = { ...after, scroll: textOf(after) === textOf(before) ? next.scroll : 0 };
    for (const listener of this.listeners) listener();
  }

  expect({ id }: Run): void {
    this.expected = id;
    this.list("runs");
    this.set({ filter: "", view: "output" });
  }

  /** An error stays until the next key; anything else fades. */
  tell(text: string, tone: Notice["tone"] = "yellow"): void {
    const notice = { text, tone };
    this.set({ notice });
    if (tone === "red") return;
    setTimeout(() => this.state.notice === notice && this.set({ notice: null }), NOTICE_MS).unref();
  }

  complain({ message, nextStep }: WardenError): void {
    this.tell(`${message}\nnext step: ${nextStep}`, "red");
  }

  /** Says that `work` is under way, and then how it went. */
  attempt(doing: string, work: (client: Client) => Promise<string>): void {
    this.set({ notice: { text: `${doing}…`, tone: "dim" } });
    work(this.link.client)
      .then(
        (done) => this.tell(done, "green"),
        (error: unknown) => this.complain(toWardenError(error)),
      )
      .finally(this.changes.refresh);
  }

  // Only to hide keys that would not work: the daemon decides in any case.
  private async learnRights(): Promise<void> {
    const me = await this.link.client.call("whoami").catch(() => null);
    if (me) this.set({ isReadOnly: me.read_only });
  }
}

function listedChanges(before: State, next: State): Pick<State, "changes" | "selectedChange"> {
  const isSameFilter = next.filter === before.filter;
  const changes =
    isSameFilter && next.liveChanges === before.liveChanges
      ? before.changes
      : (next.liveChanges.changes ?? []).filter(searchChangesFor(next.filter));
  const place = before.selectedChange && isSameFilter ? before.changes.indexOf(before.selectedChange) : 0;
  const kept = changes.find(({ id }) => id === next.selectedChange?.id);
  return { changes, selectedChange: kept ?? changes[place] ?? changes.at(-1) ?? null };
}

/** Names the text that the scroll position belongs to. */
function textOf({ listing, mode, selected, view, selectedChange, changeView }: State): string {
  const subject = listing === "runs" ? [selected?.id, view] : [selectedChange?.id, changeView];
  return [listing, mode.kind, ...subject].join();
}
