import type { Environment } from "@warden/protocol";
import { mapFields, textFields } from "../common/fields.ts";
import type { Harness } from "../harness.ts";
import { HARNESSES } from "../registry.ts";
import type { SandboxAccess, UserSetup } from "./account.ts";
import { noteChanges } from "./direct-variables.ts";
import { mergeLeads } from "./merge-leads.ts";
import type { ModelRoute } from "./model-route.ts";

export interface SandboxOrder extends Pick<UserSetup, "program" | "model"> {
  /** The variables of the user who dispatched the run. */
  caller: Environment;
  /** What `--env` and the agent's `env` add. */
  given: Environment;
  trustedFolders: string[];
}

/** Any shorter value could be equal to a key by chance. */
const MIN_KEY_LENGTH = 12;
const NO_HOME = "/nonexistent";

export interface OpenAccess extends Omit<SandboxAccess, "withheld"> {
  /** The other given variables, as the sandbox may have them. */
  given: Environment;
}

/** What an agent's sandbox gets of the user's accounts. */
export async function openToSandbox(harness: Harness, order: SandboxOrder): Promise<OpenAccess> {
  const { caller, given, program, model, trustedFolders } = order;
  const env = { ...caller, ...given, HOME: caller.HOME ?? NO_HOME };
  const own = await harness.account.forSandbox(
    { env, hostEnv: caller, program, model, isOwn: true },
    trustedFolders,
  );
  const present = { ...given, ...own.env };
  const others = await Promise.all(
    HARNESSES.filter((other) => other !== harness).flatMap(
      (other) => forSharedKeys(other, env, present) ?? [],
    ),
  );
  const lead = mergeLeads(own, others);
  const withheld = [harness.account.folder.variable, ...own.withheld];
  const kept = Object.fromEntries(
    Object.entries(given).filter(([name]) => !withheld.includes(name) && !(name in lead.env)),
  );
  return {
    ...own,
    ...lead,
    env: { ...lead.env, ...noteChanges({}, {}) },
    given: withoutCopies(kept, lead.routes),
  };
}

/** Another harness's keys are fronted if they go into the sandbox anyway. Its files on the host stay unread. */
function forSharedKeys(
  { account }: Harness,
  env: Environment,
  present: Environment,
): Promise<SandboxAccess> | null {
  const keys = Object.entries(env).filter(
    ([name, value]) => value && account.sharedKeys.includes(name) && name in present,
  );
  if (keys.length === 0) return null;
  const shared = { ...textFields(env, /_BASE_URL$/), ...Object.fromEntries(keys), HOME: NO_HOME };
  return account.forSandbox({ env: shared, hostEnv: {}, program: null, model: null, isOwn: false }, []);
}

/** A key may be given under a second name too. */
function withoutCopies(given: Environment, routes: ModelRoute[]): Environment {
  const keys = routes.flatMap((route) => route.keys);
  return mapFields(given, (value) => {
    const key = keys.find(({ source }) => source.kind === "fixed" && source.value === value.trim());
    return key && value.length >= MIN_KEY_LENGTH ? key.placeholder : value;
  });
}
