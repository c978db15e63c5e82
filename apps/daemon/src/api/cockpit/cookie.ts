import { generateCookie } from "hono/cookie";
import { parse } from "hono/utils/cookie";
import { hash } from "../../secrets/secret-file.ts";
import { SESSION_LIFE_MS } from "./sessions.ts";

const ATTRIBUTES = { path: "/api/v1", httpOnly: true, sameSite: "Strict" } as const;

export class SessionCookie {
  private readonly name: string;

  /** Cookies know nothing of ports, so each daemon on a host needs a name of its own. */
  constructor(dataDir: string) {
    this.name = `warden_${hash(dataDir).slice(0, 8)}`;
  }

  read(header = ""): string {
    return parse(header, this.name)[this.name] ?? "";
  }

  set(secret: string, secure: boolean): string {
    return generateCookie(this.name, secret, { ...ATTRIBUTES, secure, maxAge: SESSION_LIFE_MS / 1000 });
  }

  clear(): string {
    return generateCookie(this.name, "", { ...ATTRIBUTES, maxAge: 0 });
  }
}
