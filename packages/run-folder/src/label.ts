import { parseJson } from "@warden/base";
import { readIfPresent, replaceFile } from "@warden/files";
import * as z from "zod";
import type { RunFolder } from "./paths.ts";

const RunLabel = z.object({ id: z.string(), name: z.string().nullable() });
export type RunLabel = z.infer<typeof RunLabel>;

export function writeLabel(run: RunFolder, label: RunLabel): void {
  replaceFile(run.label, `${JSON.stringify(label)}\n`);
}

export function readLabel(run: RunFolder): RunLabel | null {
  return RunLabel.safeParse(parseJson(readIfPresent(run.label) ?? "")).data ?? null;
}
