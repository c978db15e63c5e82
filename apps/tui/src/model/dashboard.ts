import { toWardenError, type WardenError } from "@warden/base";
import { type Client, LiveChanges, LiveFleet, type Notice } from "@warden/client";
import type { Caller, Run } from "@warden/protocol";
import type { ReviewRow } from "../pane/review-rows.ts";
import { nextState } from "./next-state.ts";
import { tipOf } from "./rows.ts";
import { LIST, type Size, type State } from "./state.ts";

/** The dashboard's whole reach into the world. */
export interface Link {
  client: Client;
  /** What a new run inherits from this process, if the daemon is on this machine. */
  caller(): Caller | undefined;
  /** Gives the terminal to a run until the operator leaves it. */
  attach(run: Run): Promise<void>;
  /** Gives it to a shell or an editor in the run's workspace, and then says what came of that. Null for a daemon elsewhere. */
  visit: ((run: Run, program: "shell" | "editor") => Promise<string[]>) | null;
}

/** Why the screen is given up. A function needs the terminal for a while. */
export type Departure = "quit" | "repaint" | (() => Promise<void>);

const NOTICE_MS = 6000;
/** Longer than a double tap, and than a key that is held down takes to repeat. */
const HOLD_MS = 700;

/** The state lives outside React, so that it outlasts an attach, and each key sees what the one before it did. */
export class Dashboard {
  state: State;
  depart: (departure: Departure) => void = () => {};
  /** The rows of the zoomed diff as they were last drawn, so that a key acts on the line that was seen. */
  reviewRows: ReviewRow[] = [];
  /** The texts of forms that were closed unsent, by what they were for. */
  readonly drafts = new Map<string, string>();
  private readonly fleet: LiveFleet;
  private readonly changes: LiveChanges;
  private readonly listeners = new Set<() => void>();
  /** A run that was just started from here, and is to be selected once it is listed. */
  private expected: string | null = null;
  private hasHadKey = false;
  private isInKey = false;
  private release: NodeJS.Timeout | undefined;

  constructor(
    readonly link: Link,
    { columns, rows }: Size,
  ) {
    this.fleet = new LiveFleet(link.client);
    this.changes = new LiveChanges(link.client, this.fleet);
    this.state = {
      listing: "inbox",
      live: this.fleet.getSnapshot(),
      liveChanges: this.changes.getSnapshot(),
      rows: [],
      selected: null,
      firstSeenHead: null,
      isHeld: false,
      filter: "",
      views: { run: "output", change: "diff" },
      scroll: 0,
      pageScroll: 0,
      isZoomed: false,
      isReadOnly: false,
      canVisit: link.visit !== null,
      reviews: {},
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
    const stopFollowingChanges = this.changes.subscribe(() => {
      // The changes come after the runs, and may go above the row that was first until then.
      const isOpening = this.state.liveChanges.changes === null && !this.hasHadKey;
      this.set({ liveChanges: this.changes.getSnapshot(), ...(isOpening && { selected: null }) });
    });
    return () => {
      stopFollowingRuns();
      stopFollowingChanges();
    };
  }

  departure(): Promise<Departure> {
    return new Promise((resolve) => {
      this.depart = resolve;
    });
  }

  set(changes: Partial<State>): void {
    const before = this.state;
    if (changes.selected) this.expected = null;
    const after = nextState(before, changes, this.expected);
    if (after.selected?.run?.id === this.expected) this.expected = null;
    const isNewQuestion = questionShown(after) !== null && questionShown(after) !== questionShown(before);
    const hasSlipped =
      !this.isInKey && before.selected !== null && subjectShown(after) !== subjectShown(before);
    const hasMovedOn = this.isInKey && after.selected?.key !== before.selected?.key;
    this.state = hasMovedOn ? { ...after, isHeld: false } : after;
    if (isNewQuestion || hasSlipped) this.hold();
    else for (const listener of this.listeners) listener();
  }

  /** What changes during `act` is the operator's own doing, and has not slipped under their hand. */
  forKey(act: () => void): void {
    this.hasHadKey = true;
    this.isInKey = true;
    try {
      act();
    } finally {
      this.isInKey = false;
    }
  }

  /** For a moment, no key decides anything. */
  hold(): void {
    clearTimeout(this.release);
    this.release = setTimeout(() => this.set({ isHeld: false }), HOLD_MS).unref();
    this.set({ isHeld: true });
  }

  /** Call this after an action that no run tells of. */
  refresh(): void {
    this.changes.refresh();
  }

  expect({ id }: Run): void {
    this.expected = id;
    this.changes.refresh();
    this.set({ filter: "", isZoomed: false, views: { ...this.state.views, run: "output" } });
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

  /** Says that `work` is under way, and then how it went, if `work` has words for that. */
  attempt(doing: string, work: (client: Client) => Promise<string | null>): void {
    const notice = { text: `${doing}…`, tone: "dim" } as const;
    this.set({ notice });
    work(this.link.client)
      .then(
        (done) => {
          if (done !== null) this.tell(done, "green");
          else if (this.state.notice === notice) this.set({ notice: null });
        },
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

/** Names the question that a `y` would approve. */
function questionShown({ mode, selected }: State): string | null {
  if (mode.kind === "question") return `page ${mode.run.id} ${mode.question.id}`;
  const run = selected?.run;
  return mode.kind === "list" && run?.question ? `${run.id} ${run.question.id}` : null;
}

/** Names the row, and the commit, that a decision would be about. */
function subjectShown({ selected }: State): string {
  return [selected?.key, tipOf(selected)].join();
}
