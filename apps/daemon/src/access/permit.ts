import { type Route, WardenError } from "@warden/protocol";
import type { Identity } from "./identity.ts";

/** Throws `forbidden` unless the route's declared permission lets this caller in. */
export function permit(identity: Identity, { permission }: Route): void {
  if (permission === "write" && identity.read_only) {
    throw new WardenError(
      "forbidden",
      `${identity.actor} is read-only`,
      "use a full token; `warden token add NAME` makes one",
    );
  }
}
