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

/** An argument that shows the mark of a /bin/sh which stays a shell. What it exports later cannot be seen from outside. */
export function markArgument(mark: string): string {
  return `${MARK_VARIABLE}=${mark}`;
}

/**
 * Reads the mark from a process's arguments followed by its environment. A shell's is in its arguments, since macOS
 * hides its environment. Another program's comes last, since its arguments may hold a command for such a shell.
 */
export function markInCommand(command: string): string | null {
  const marks = [...command.matchAll(MARK_ASSIGNMENT)];
  return marks.at(SHELL.test(command) ? 0 : -1)?.[1] ?? null;
}

const SHELL = /^\/bin\/sh[\0 ]/;
const MARK_ASSIGNMENT = new RegExp(`[\\0 ]${MARK_VARIABLE}=(\\d+)`, "g");
