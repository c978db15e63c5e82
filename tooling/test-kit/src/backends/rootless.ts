import { runScript } from "./running.ts";

/** The socket of that user's Podman, as they see it. */
export const ROOTLESS_PODMAN = "unix:///run/user/podman.sock";

/** Runs a bash script as an ordinary user who has `warden`, a systemd user manager and a rootless Podman. */
export function asOrdinaryUser(script: string): Promise<string> {
  return runScript("rootless", ["cli", "bash", "-ec", script]);
}
