import type { Check } from "@warden/protocol";

export const CHECK_STYLES = { passed: "green", failed: "red", error: "red" } as const;

/** As in "failed with exit code 1 on 3f2a9c1e07, in round 2". It leaves the command out. */
export function describeCheck({ status, exit_code, rounds, commit }: Omit<Check, "command">): string {
  const words = [
    status === "error" ? "could not be completed" : status,
    exit_code && `with exit code ${exit_code}`,
    commit && `on ${commit.slice(0, 10)}`,
  ];
  return `${words.filter(Boolean).join(" ")}${rounds > 1 ? `, in round ${rounds}` : ""}`;
}
