import fs from "node:fs";
import { createLocks } from "@warden/async";
import { badInput, closestHint, parseJson, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { readIfPresent, replaceDurably } from "@warden/files";
import type { IssuedToken } from "@warden/protocol";
import { Token } from "@warden/protocol/schemas/access";
import { check } from "@warden/protocol/schemas/explain-issue";
import type { Logger } from "pino";
import * as z from "zod";
import { WARDEN } from "../../runs/history.ts";
import { ensureSecret, hash, newSecret, replaceSecret } from "../../secrets/secret-file.ts";
import type { Identity, TokenIssuer } from "./identity.ts";
import { Revocations } from "./revocations.ts";

const Stored = Token.extend({ sha256: z.string() });
type Stored = z.infer<typeof Stored>;

/** The name of the token that is in the file `token`. */
const FIRST = "default";

/** Named tokens are kept in files and not in the store, so that they work, and can be revoked, while it is degraded. */
export class NamedTokens implements TokenIssuer {
  private readonly revocations = new Revocations();
  private readonly withLock = createLocks();

  private constructor(
    private readonly dataDir: DataDir,
    private readonly log: Logger,
    private first: Stored,
    private added: Stored[],
  ) {}

  static async load(dataDir: DataDir, log: Logger): Promise<NamedTokens> {
    const first = firstToken(dataDir.token, await ensureSecret(dataDir.token));
    return new NamedTokens(dataDir, log, first, readTokens(dataDir.namedTokens));
  }

  identify(token: string): Identity | null {
    // Hashes are compared, so the time taken says nothing of a secret.
    return this.byHash(hash(token));
  }

  /** The hash of the caller's own token, or for the owner that of the first token. */
  hashFor({ actor }: Identity): string {
    return (this.stored().find(({ name }) => actor === `token:${name}`) ?? this.first).sha256;
  }

  byHash(sha256: string): Identity | null {
    const found = this.stored().find((each) => each.sha256 === sha256);
    if (!found) return null;
    const revoked = this.revocations.signalOf(found.name);
    return { actor: `token:${found.name}`, kind: "token", read_only: found.read_only, run_id: null, revoked };
  }

  all(): Token[] {
    return this.stored().map(withoutHash);
  }

  add(name: string, read_only: boolean, actor: string): Promise<IssuedToken> {
    return this.withLock("tokens", async () => {
      if (this.stored().some((each) => each.name === name)) {
        const nextStep = `choose another name, or revoke that one with \`warden token rm ${name}\``;
        throw new WardenError("conflict", `there is a token named "${name}" already`, nextStep);
      }
      const token = newSecret();
      const shown = { name, read_only, created_at: new Date().toISOString(), created_by: actor };
      await this.save([...this.added, { ...shown, sha256: hash(token) }]);
      this.log.info({ name, read_only, actor }, "added a token");
      return { ...shown, token };
    });
  }

  /** Revokes a token. The first token is replaced by a new one, since there must always be one. */
  remove(name: string, actor: string): Promise<Token> {
    return this.withLock("tokens", async () => {
      const removed = this.require(name);
      const file = this.dataDir.token;
      if (name === FIRST) this.first = firstToken(file, await replaceSecret(file));
      else await this.save(this.added.filter((each) => each !== removed));
      this.revocations.revoke(name);
      this.log.info({ name, actor }, "revoked a token");
      return withoutHash(removed);
    });
  }

  private require(name: string): Stored {
    const found = this.stored().find((each) => each.name === name);
    if (found) return found;
    const hint = closestHint(
      name,
      this.stored().map((each) => each.name),
    );
    throw new WardenError(
      "not_found",
      `no token is named ${JSON.stringify(name)}${hint}`,
      "list them with `warden token ls`",
    );
  }

  private stored(): Stored[] {
    return [this.first, ...this.added];
  }

  private async save(tokens: Stored[]): Promise<void> {
    await replaceDurably(this.dataDir.namedTokens, `${JSON.stringify(tokens, null, 2)}\n`);
    this.added = tokens;
  }
}

function readTokens(file: string): Stored[] {
  const checked = check(z.array(Stored), parseJson(readIfPresent(file) ?? "[]"));
  if (checked.ok) return checked.value;
  throw badInput(
    `${file}, which lists the named tokens, is damaged`,
    "restore it from a backup, or remove it and make them again with `warden token add`",
  );
}

function firstToken(file: string, secret: string): Stored {
  const created_at = fs.statSync(file).mtime.toISOString();
  return { name: FIRST, read_only: false, created_at, created_by: WARDEN, sha256: hash(secret) };
}

function withoutHash({ sha256: _sha256, ...token }: Stored): Token {
  return token;
}
