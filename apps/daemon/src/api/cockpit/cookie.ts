import { generateCookie } from "hono/cookie";
import { parse } from "hono/utils/cookie";
import { hash } from "../../secrets/secret-file.ts";
import { SESSION_LIFE_MS } from "./sessions.ts";

const ATTRIBUTES = { path: "/api/v1", httpOnly: true, sameSite: "Strict" } as const;
/**
 * The session's cookie is not sent to the login page, so a second one tells that page which session a login replaces. It
 * holds only the secret's hash, which lets no one in. It is `Lax` because a link is often opened from another site.
 */
const MARKER_ATTRIBUTES = { path: "/login", httpOnly: true, sameSite: "Lax" } as const;

export class SessionCookie {
  private readonly name: string;

  /** Cookies know nothing of ports, so each daemon on a host needs a name of its own. */
  constructor(dataDir: string) {
    this.name = `warden_${hash(dataDir).slice(0, 8)}`;
  }

  read(header = ""): string {
    return parse(header, this.name)[this.name] ?? "";
  }

  /** The hash of the session that this browser has, as a request for the login page tells it. */
  readHash(header = ""): string {
    const [secret, marker] = [this.read(header), `${this.name}_marker`];
    return secret ? hash(secret) : (parse(header, marker)[marker] ?? "");
  }

  set(secret: string, secure: boolean): string[] {
    const life = { secure, maxAge: SESSION_LIFE_MS / 1000 };
    return [
      generateCookie(this.name, secret, { ...ATTRIBUTES, ...life }),
      generateCookie(`${this.name}_marker`, hash(secret), { ...MARKER_ATTRIBUTES, ...life }),
    ];
  }

  clear(): string {
    return generateCookie(this.name, "", { ...ATTRIBUTES, maxAge: 0 });
  }
}
