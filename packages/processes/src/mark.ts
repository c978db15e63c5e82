import { createHash } from "node:crypto";

export const MARK_VARIABLE = "WARDEN_MARK";

/**
 * A number that a process hands down to all its descendants.
 *
 * On Linux it travels as the soft RLIMIT_LOCKS, which the kernel has not enforced since 2.4.25. Unlike ancestry,
 * a session or a variable, it outlasts setsid, a double fork and `env -i`. Elsewhere it travels in the environment.
 */
export function markFor(...parts: (string | number)[]): string {
  const digest = createHash("sha256").update(parts.join("\0")).digest();
  return String((digest.readBigUInt64BE() >> 4n) | (1n << 60n));
}

/** Shell code that marks the shell. dash calls the limit -w, and bash -x. */
export function shellMark(mark: string): string {
  return `export ${MARK_VARIABLE}=${mark}; { ulimit -S -w ${mark} || ulimit -S -x ${mark}; } 2>/dev/null`;
}

export function markInEnvironment(environment: string): string | null {
  return MARK_ASSIGNMENT.exec(environment)?.[1] ?? null;
}

const MARK_ASSIGNMENT = new RegExp(`(?:^|[\\0 ])${MARK_VARIABLE}=(\\d+)`);
