import { WardenError } from "@warden/base";

/** The error for a child that asks for more than its parent has. */
export function widening(what: string, nextStep: string): WardenError {
  return new WardenError("forbidden", `a child run cannot ${what}`, nextStep);
}
