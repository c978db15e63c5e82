import { badInput } from "@warden/base";
import type { Harness, OpenAccess, UserSetup } from "@warden/harnesses";

interface Candidate extends Pick<UserSetup, "env" | "model"> {
  name: string;
  cwd: string;
  /** Null unless it runs in a sandbox. */
  access: OpenAccess | null;
}

/** Refuses `limit` for an agent that only the gateway can count, unless its requests will be led there. */
export async function requireCounted(
  { account }: Harness,
  candidate: Candidate,
  limit: string,
  isBudgeted: boolean,
): Promise<void> {
  if (account.toBeCounted === undefined) return;
  const { name, env, model, cwd, access } = candidate;
  const lead =
    access ?? (await account.forLocal({ env, hostEnv: env, program: null, model, isOwn: true }, cwd));
  if (lead?.routes.some(({ isOwn }) => isOwn)) return;
  throw badInput(
    `the agent "${name}" reports no cost as it works, and its requests would not go through the gateway, so ${limit} cannot be enforced`,
    `${account.toBeCounted}; or ${isBudgeted ? "choose another agent" : "limit it with --timeout alone"}`,
  );
}
