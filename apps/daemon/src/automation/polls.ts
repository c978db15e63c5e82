import { toWardenError, type WardenError } from "@warden/base";
import type { Forge } from "@warden/forges";

interface Poll {
  lookedAt: number;
  forge: Forge | null;
  failure: WardenError | null;
  /** How many failures there have been, which tells whether a look has had one of its own. */
  failures: number;
}

/** For each record of a controller that polls a forge: when it last looked, its connection, and what went wrong. */
export class Polls {
  private readonly polls = new Map<string, Poll>();
  private disconnections = 0;

  constructor(private readonly intervalMs: number) {}

  dueAt(key: string, now: number): number {
    const lookedAt = this.polls.get(key)?.lookedAt;
    // A clock that was set back must not stop the polling.
    return lookedAt === undefined || lookedAt > now ? now : lookedAt + this.intervalMs;
  }

  /** Connecting runs git, ssh and perhaps gh, so a connection is kept until something fails. */
  async connect(key: string, connect: () => Promise<Forge>): Promise<Forge> {
    const poll = this.pollOf(key);
    while (!poll.forge) {
      const before = this.disconnections;
      const forge = await connect();
      if (before === this.disconnections) poll.forge = forge;
    }
    return poll.forge;
  }

  /** A connection holds its token, so none is kept once a token may have been deleted or replaced, nor one that is being made. */
  disconnect(): void {
    this.disconnections++;
    for (const poll of this.polls.values()) poll.forge = null;
  }

  /** A failure stands until a whole turn has gone by without one, so that its warning does not come and go. */
  async look<Facts>(key: string, now: number, look: () => Promise<Facts>): Promise<Facts> {
    const poll = this.pollOf(key);
    if (poll.lookedAt !== now && poll.failures === 0) poll.failure = null;
    if (poll.lookedAt !== now) poll.failures = 0;
    poll.lookedAt = now;
    try {
      return await look();
    } catch (error) {
      this.fail(key, error);
      throw error;
    }
  }

  fail(key: string, error: unknown): void {
    const poll = this.polls.get(key);
    if (poll)
      Object.assign(poll, { forge: null, failure: toWardenError(error), failures: poll.failures + 1 });
  }

  /** The record is gone, or is to be looked at afresh. */
  forget(key: string): void {
    this.polls.delete(key);
  }

  failureOf(key: string): WardenError | null {
    return this.polls.get(key)?.failure ?? null;
  }

  private pollOf(key: string): Poll {
    const poll = this.polls.get(key) ?? { lookedAt: 0, forge: null, failure: null, failures: 0 };
    this.polls.set(key, poll);
    return poll;
  }
}
