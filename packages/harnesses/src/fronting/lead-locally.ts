import { findProgram } from "@warden/processes";
import type { Harness } from "../harness.ts";
import { HARNESSES } from "../registry.ts";
import type { Lead, UserSetup } from "./account.ts";
import { noteChanges, PROGRAMS_FOLDER } from "./direct-variables.ts";
import { mergeLeads } from "./merge-leads.ts";

/** Leads a local agent to the gateway, and any harness or SDK that it starts. Null if the user has no API key. */
export async function leadLocally(
  harness: Harness,
  { env, program, model }: Pick<UserSetup, "env" | "program" | "model">,
  cwd: string,
): Promise<Lead | null> {
  const own = await harness.account.forLocal({ env, hostEnv: env, program, model, isOwn: true }, cwd);
  const others = HARNESSES.filter((other) => other !== harness).map((other) => {
    const search = findProgram(other.program, env.PATH, "/");
    const user = { env, hostEnv: env, program: search.found ? search.path : null, model: null, isOwn: false };
    // A harness whose settings are broken cannot spend anything, and must not stop another's run.
    return other.account.forLocal(user, cwd).catch(() => null);
  });
  const lead = mergeLeads(
    own,
    (await Promise.all(others)).flatMap((each) => each ?? []),
  );
  if (lead.routes.length === 0) return null;
  const args = [...lead.args, ...(harness.account.putOnPath?.(PROGRAMS_FOLDER, env) ?? [])];
  return { ...lead, args, env: { ...lead.env, ...noteChanges(env, lead.env) } };
}
