import { WardenError } from "@warden/protocol";

export function tmuxError(what: string, nextStep = "run `warden doctor`"): WardenError {
  return new WardenError("runtime_unavailable", what, nextStep);
}
