import * as z from "zod";
import { Handle, PositiveDuration, Time } from "./fields.ts";

export const Whoami = z
  .object({
    actor: z.string().describe("The name under which this caller's actions are recorded."),
    kind: z
      .enum(["anyone", "owner", "token", "run", "session", "visitor"])
      .describe(
        "A `session` is a browser that has logged in, and a `visitor` one in public mode that has not.",
      ),
    read_only: z.boolean(),
    run_id: z.string().nullable().describe("The run whose token this is."),
  })
  .meta({ id: "Whoami" });
export type Whoami = z.infer<typeof Whoami>;

export const NewToken = z.strictObject({ name: Handle, read_only: z.boolean().optional() });

export const Token = z
  .object({
    name: z.string(),
    read_only: z.boolean(),
    created_at: Time,
    created_by: z.string(),
  })
  .meta({ id: "Token" });
export type Token = z.infer<typeof Token>;

export const IssuedToken = Token.extend({ token: z.string().describe("The secret. It is shown only now.") });
export type IssuedToken = z.infer<typeof IssuedToken>;

export const NewLoginLink = z.strictObject({
  read_only: z.boolean().optional().describe("Always so for a read-only token."),
  expires: PositiveDuration.optional().describe("How long the link works: 5m by default, and 24h at most."),
});

export const LoginLink = z.object({
  path: z.string().describe("Opening it logs a browser in, once."),
  origin: z.string().nullable().describe("The first of the setting `web.origins`, if there is one."),
  read_only: z.boolean(),
  expires_at: Time,
});
export type LoginLink = z.infer<typeof LoginLink>;
