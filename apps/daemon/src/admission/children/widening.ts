import { WardenError } from "@warden/base";

/** For a child that would have more than its parent. */
export function widening(what: string, nextStep: string): WardenError {
  return new WardenError("forbidden", `a child run cannot ${what}`, nextStep);
}
