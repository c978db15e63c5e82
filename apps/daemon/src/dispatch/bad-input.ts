import { WardenError } from "@warden/protocol";

export function badInput(what: string, nextStep: string): WardenError {
  return new WardenError("bad_input", what, nextStep);
}
