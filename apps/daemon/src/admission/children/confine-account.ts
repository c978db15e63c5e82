import type { OpenAccess } from "@warden/harnesses";
import type { Environment } from "@warden/protocol";
import type { RunRecord } from "../../runs/record.ts";
import { sandboxAccess } from "../../secrets/harness-account.ts";
import type { Environments } from "../../secrets/saved-environments.ts";
import { widening } from "./widening.ts";

/**
 * Gives what a sandboxed child is given: its own variables over its parent's. The parent can read all that the child
 * can, so the child gets no key and no cloud's credential that was kept from the parent.
 */
export async function confineAccount(
  parent: RunRecord,
  { env, given: inherited = {} }: Environments,
  child: { harness: string; model: string | null; given: Environment },
): Promise<Environment> {
  const whole = { ...inherited, ...child.given };
  if (!parent.sandboxed) return whole;
  const ofParent = await sandboxAccess(parent.harness, { env, given: inherited }, { model: parent.model });
  const ofChild = await sandboxAccess(child.harness, { env, given: whole }, { model: child.model });
  if (ofChild?.exposed && ofChild.exposed !== ofParent?.exposed)
    throw widening(
      `have the credential for ${ofChild.exposed} in its sandbox`,
      "choose another --agent or --model",
    );
  const hides = (access: OpenAccess | null, name: string): boolean =>
    access !== null && { ...access.given, ...access.env }[name] !== whole[name];
  const kept = Object.entries(inherited).filter(([name]) => !hides(ofParent, name) || hides(ofChild, name));
  return { ...Object.fromEntries(kept), ...child.given };
}
