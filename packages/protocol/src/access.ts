import * as z from "zod";
import { Handle } from "./fields.ts";

export const Whoami = z
  .object({
    actor: z.string().describe("The name under which this caller's actions are recorded."),
    kind: z.enum(["anyone", "owner", "token", "run"]),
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
    created_at: z.string().meta({ format: "date-time" }),
    created_by: z.string(),
  })
  .meta({ id: "Token" });
export type Token = z.infer<typeof Token>;

export const IssuedToken = Token.extend({ token: z.string().describe("The secret. It is shown only now.") });
export type IssuedToken = z.infer<typeof IssuedToken>;
