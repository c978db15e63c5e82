import os from "node:os";
import { findHarness, type OpenAccess, openToSandbox, type SandboxOrder } from "@warden/harnesses";
import type { Environments } from "./saved-environments.ts";

/** What an agent's sandbox gets of its user's accounts. Null for a command, which gets only what it is given. */
export async function sandboxAccess(
  harnessName: string,
  { env, given = {} }: Environments,
  { model = null, program = null, trustedFolders = [] }: Partial<Omit<SandboxOrder, "caller" | "given">> = {},
): Promise<OpenAccess | null> {
  const harness = findHarness(harnessName);
  const caller = { HOME: os.homedir(), ...env };
  return harness && openToSandbox(harness, { caller, given, model, program, trustedFolders });
}
