import * as z from "zod";
import { IssuedToken, LoginLink, NewLoginLink, NewToken, Token, Whoami } from "../schemas/access.ts";

export const ACCESS_ROUTES = {
  whoami: {
    summary: "Who is asking, and whether they are read-only",
    permission: "read",
    forRuns: "scoped",
    reply: Whoami,
  },
  listTokens: {
    summary: "The named tokens",
    permission: "write",
    reply: z.object({ tokens: z.array(Token) }),
  },
  addToken: { summary: "Make a token", permission: "write", body: NewToken, status: 201, reply: IssuedToken },
  removeToken: { summary: "Revoke a token, by name", permission: "write", reply: Token },
  addLoginLink: {
    summary: "Make a one-time link that logs a browser in to the cockpit as the caller",
    permission: "read",
    body: NewLoginLink,
    status: 201,
    reply: LoginLink,
  },
  logOut: {
    summary: "End this browser's session",
    permission: "read",
    reply: z.object({ ended: z.boolean() }),
  },
} as const;
