import { spawn } from "node:child_process";
import { once } from "node:events";
import { anyText, holds } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { markFor, shellMark, shellQuote } from "../src/index.ts";
import { procTable } from "../src/proc-table.ts";
import { psTable } from "../src/ps-table.ts";

const LOOKALIKES = [") Z 1 1 ", "(", ") ", "\n", " 1 1 1 Z ? Thu Jan  1 00:00:00 2030 x", "Max file locks 7"];
const text = fc
  .array(fc.oneof(anyText, fc.constantFrom(...LOOKALIKES)), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join("").replaceAll("\0", ""));

test("whatever a process calls itself, both tables see it alive, with its parent and its mark", () => {
  const [tables, mark] = [[procTable(), psTable()], markFor("fuzz", process.pid)];
  // It runs a second shell, since `ps` shows the environment that a program began with.
  const renamed = 'printf %s "$0" >/proc/$$/comm; printf "%s." "$0"; read -r _';
  const property = fc.asyncProperty(text, async (name) => {
    const script = `${shellMark(mark)}; exec sh -c ${shellQuote(renamed)} ${shellQuote(name)}`;
    const child = spawn("/bin/sh", ["-c", script], { env: {} });
    try {
      expect(String(await once(child.stdout, "data"))).toBe(`${name}.`);
      for (const table of tables)
        expect(await table.inspect(child.pid)).toMatchObject({ parent: process.pid, mark, stopped: false });
    } finally {
      child.stdin.end();
      await once(child, "exit");
    }
  });
  return holds(property, 15);
});
