import { createHmac, timingSafeEqual } from "node:crypto";
import type { DataDir } from "@warden/base/data-dir";
import { type Environment, isClosed, SOCKET_SCHEME } from "@warden/protocol";
import type { Fleet } from "../../runs/fleet.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import { ensureSecret } from "../../secrets/secret-file.ts";
import { type Identity, type TokenIssuer, unauthorized } from "./identity.ts";
import { Revocations } from "./revocations.ts";

const SHAPE = /^wdr_([a-z0-9]+)_[\w-]{43}$/;

/** A run's token is its id, signed. So none is ever stored, and each is valid for as long as its run is open. */
export class RunTokens implements TokenIssuer {
  private readonly revocations = new Revocations();

  private constructor(
    private readonly key: string,
    private readonly socket: string,
    private readonly gate: StoreGate<{ fleet: Fleet }>,
  ) {}

  static async load(dataDir: DataDir, gate: StoreGate<{ fleet: Fleet }>): Promise<RunTokens> {
    const tokens = new RunTokens(await ensureSecret(dataDir.runTokenKey), dataDir.runSocket, gate);
    gate.runChanged.add(({ id, state }) => isClosed(state) && tokens.revocations.revoke(id));
    return tokens;
  }

  /** What a run needs to reach the daemon. One that was pointed at another daemon does not take this token there. */
  variablesFor(id: string, given: Environment): Environment {
    if (given.WARDEN_URL !== undefined) return {};
    return { WARDEN_URL: SOCKET_SCHEME + this.socket, WARDEN_TOKEN: given.WARDEN_TOKEN ?? this.tokenOf(id) };
  }

  identify(token: string): Identity | null {
    const id = SHAPE.exec(token)?.[1];
    if (id === undefined || !timingSafeEqual(Buffer.from(token), Buffer.from(this.tokenOf(id)))) return null;
    if (!this.gate.services.fleet.get(id)) throw unauthorized(`this token ended with its run, ${id}`);
    const revoked = this.revocations.signalOf(id);
    return { actor: `run:${id}`, kind: "run", read_only: false, run_id: id, revoked };
  }

  private tokenOf(id: string): string {
    return `wdr_${id}_${createHmac("sha256", this.key).update(id).digest("base64url")}`;
  }
}
