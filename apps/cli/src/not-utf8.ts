import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { badInput } from "@warden/base";

// Node reads bytes that are not UTF-8 as this, and has no way to hand them on.
const REPLACEMENT = "\ufffd";

export function requireUtf8Arguments(argv: string[]): void {
  if (!argv.some((word) => word.includes(REPLACEMENT))) return;
  const index = rawEntries("cmdline")
    .slice(-argv.length)
    .findIndex((bytes) => !isUtf8(bytes));
  if (index < 0) return;
  throw badInput(
    `argument ${index + 1} is not UTF-8 text, and warden would change its bytes`,
    "convert it with `iconv`, or have a script that the run starts hold those bytes",
  );
}

export function requireUtf8Variables(env: Record<string, string>): void {
  if (!Object.values(env).some((value) => value.includes(REPLACEMENT))) return;
  const entry = rawEntries("environ").find((bytes) => !isUtf8(bytes));
  if (!entry) return;
  const [name] = entry.toString().split("=");
  throw badInput(
    `the variable ${name} is not UTF-8 text, and a run would get other bytes`,
    `convert it with \`iconv\`, or leave it out with \`env -u ${name} warden ...\``,
  );
}

/** None where there is no /proc. */
function rawEntries(file: "cmdline" | "environ"): Buffer[] {
  const path = `/proc/self/${file}`;
  const entries = fs.existsSync(path) ? fs.readFileSync(path, "latin1").split("\0").slice(0, -1) : [];
  return entries.map((entry) => Buffer.from(entry, "latin1"));
}
