import { badInput } from "@warden/base";
import { isOnThisMachine, type Target } from "@warden/client";
import type { Caller, Environment } from "@warden/protocol";
import { requireUtf8Variables } from "../not-utf8.ts";

/** What a run inherits from this process. None of it means anything on another machine, so none is sent there. */
export function describeCaller(target: Target): Caller | undefined {
  if (!isOnThisMachine(target)) return undefined;
  // The mask can be read only by setting it.
  const umask = process.umask(0o077);
  process.umask(umask);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== "")) as Environment;
  requireUtf8Variables(env);
  return { cwd: currentDirectory(), env, umask };
}

function currentDirectory(): string {
  try {
    return process.cwd();
  } catch {
    throw badInput("the current directory no longer exists", "change to one that does");
  }
}
