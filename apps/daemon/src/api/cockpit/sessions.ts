import { createLocks } from "@warden/async";
import { DAY_MS, parseJson } from "@warden/base";
import { readIfPresent, replaceDurably } from "@warden/files";
import { LIMITS } from "@warden/protocol";
import { check } from "@warden/protocol/schemas/explain-issue";
import type { Logger } from "pino";
import * as z from "zod";
import { hash, newSecret } from "../../secrets/secret-file.ts";
import type { Identity } from "../access/identity.ts";
import type { NamedTokens } from "../access/named-tokens.ts";
import { Revocations } from "../access/revocations.ts";

export const SESSION_LIFE_MS = 14 * DAY_MS;

/** A link or a session. It is worth nothing once the token behind it is revoked. */
const Grant = z.object({
  sha256: z.string(),
  /** Only a session has a key. One that was stored without it lets no one in. */
  key_sha256: z.string().optional(),
  token_sha256: z.string(),
  actor: z.string(),
  read_only: z.boolean(),
  expires: z.number(),
});
type Grant = z.infer<typeof Grant>;

/**
 * A request needs both. A browser sends the cookie to every port of its host, so any other server there may learn it. The key
 * stays in the storage of the cockpit's own origin, which includes the port.
 */
export interface SessionSecrets {
  cookie: string;
  key: string;
}

/** Sessions are in a file and not the store, so that one can log in to see that it is degraded. */
export class Sessions {
  private readonly revocations = new Revocations();
  private readonly watched = new WeakSet<AbortSignal>();
  private readonly withLock = createLocks();
  private links: Grant[] = [];
  private sessions: Grant[];

  constructor(
    private readonly file: string,
    private readonly tokens: NamedTokens,
    private readonly log: Logger,
  ) {
    const stored = check(z.array(Grant), parseJson(readIfPresent(file) ?? "[]"));
    if (!stored.ok) log.warn({ file }, "the sessions are damaged, so every browser must log in again");
    this.sessions = stored.ok ? stored.value : [];
  }

  /** Gives the code of a link. */
  invite(caller: Identity, read_only: boolean, expires: number): string {
    const code = newSecret();
    const token_sha256 = this.tokens.hashFor(caller);
    this.links = this.plus(this.links, {
      sha256: hash(code),
      token_sha256,
      actor: caller.actor,
      read_only,
      expires,
    });
    return code;
  }

  /**
   * Gives the secrets of a new session, or null for a code that is unknown, used or too old. It ends the session that the
   * browser had, whose hash is `replaced`, since logging out could no longer reach that one.
   */
  async redeem(code: string, replaced: string): Promise<SessionSecrets | null> {
    const link = this.find(this.links, code);
    if (!link) return null;
    this.links = this.links.filter((each) => each !== link);
    this.sessions = this.sessions.filter(({ sha256 }) => sha256 !== replaced);
    this.revocations.revoke(replaced);
    const [cookie, key] = [newSecret(), newSecret()];
    this.sessions = this.plus(this.sessions, {
      ...link,
      sha256: hash(cookie),
      key_sha256: hash(key),
      expires: Date.now() + SESSION_LIFE_MS,
    });
    this.log.info({ actor: link.actor, read_only: link.read_only }, "a browser logged in");
    // Logging in must work on a full disk, which is just when the operator needs the cockpit.
    await this.save().catch((err) => this.log.warn({ err }, "a session will not outlast this daemon"));
    return { cookie, key };
  }

  identify(secrets: SessionSecrets): Identity | null {
    const session = this.sessionOf(secrets);
    if (!session) return null;
    const { actor, read_only } = session;
    return { actor, kind: "session", read_only, run_id: null, revoked: this.endOf(session) };
  }

  async end(secrets: SessionSecrets): Promise<boolean> {
    const session = this.sessionOf(secrets);
    if (!session) return false;
    this.sessions = this.sessions.filter((each) => each !== session);
    this.revocations.revoke(session.sha256);
    await this.save();
    return true;
  }

  private endOf({ sha256, token_sha256, expires }: Grant): AbortSignal {
    const signal = this.revocations.signalOf(sha256);
    if (this.watched.has(signal)) return signal;
    this.watched.add(signal);
    const revoke = (): void => this.revocations.revoke(sha256);
    this.tokens.byHash(token_sha256)?.revoked?.addEventListener("abort", revoke, { signal });
    setTimeout(revoke, Math.min(expires - Date.now(), SESSION_LIFE_MS)).unref();
    return signal;
  }

  private sessionOf({ cookie, key }: SessionSecrets): Grant | undefined {
    const session = this.find(this.sessions, cookie);
    return session?.key_sha256 === hash(key) ? session : undefined;
  }

  private find(grants: Grant[], secret: string): Grant | undefined {
    const sha256 = hash(secret);
    return grants.find((grant) => grant.sha256 === sha256 && this.isValid(grant));
  }

  private isValid({ expires, token_sha256 }: Grant): boolean {
    return expires > Date.now() && this.tokens.byHash(token_sha256) !== null;
  }

  /**
   * Adds a grant, and drops the oldest of the same token, so that one token can neither fill the file nor push out
   * another's.
   */
  private plus(grants: Grant[], added: Grant): Grant[] {
    const valid = [...grants, added].filter((grant) => this.isValid(grant));
    const dropped = valid
      .filter(({ token_sha256 }) => token_sha256 === added.token_sha256)
      .slice(0, -LIMITS.sessions);
    for (const { sha256 } of dropped) this.revocations.revoke(sha256);
    return valid.filter((grant) => !dropped.includes(grant));
  }

  private save(): Promise<void> {
    return this.withLock("sessions", () => replaceDurably(this.file, `${JSON.stringify(this.sessions)}\n`));
  }
}
