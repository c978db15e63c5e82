import { badInput, isWardenError, type WardenError } from "@warden/base";
import { describeProblem, listProblems } from "@warden/protocol/schemas/explain-issue";
import { loosen, schemaAt } from "@warden/protocol/schemas/loosen";
import * as z from "zod";
import { applyOverrides, defaultSettings, KEY_ADVICE, type SettingFlags } from "./load.ts";
import { readConfig } from "./read-config.ts";
import { Settings } from "./schema.ts";

export interface ConfigReview {
  /** Each of these would keep a daemon from starting. */
  problems: WardenError[];
  /** What is sound in the file, with defaults in place of the rest. */
  settings: Settings;
  /** The keys that were left out of `settings` for their problems, as `tmux.timeout`. */
  refusedKeys: string[];
}

/** Finds all that `loadSettings` would refuse, where that stops at the first. */
export function reviewConfig(file: string, flags: SettingFlags, env: NodeJS.ProcessEnv): ConfigReview {
  const review: ConfigReview = { problems: [], settings: defaultSettings(), refusedKeys: [] };
  try {
    const written = loosen(Settings, readConfig(file).values);
    for (const problem of listProblems(Settings, written)) {
      review.problems.push(badInput(`${file}: ${describeProblem(problem, "the whole")}`, KEY_ADVICE));
      review.refusedKeys.push(z.core.toDotPath(keyOf(problem.path)));
    }
    review.settings = soundPartOf(written);
    applyOverrides(review.settings, flags, env);
  } catch (error) {
    if (!isWardenError(error)) throw error;
    review.problems.push(error);
  }
  return review;
}

/**
 * The keys that take one value and have nothing after their colon, so that they get their default. An emptied section
 * or list is not among them, nor is a key that says `null`.
 */
export function findBlankKeys(file: string): string[] {
  const isSection = (schema: z.core.$ZodType | null): boolean =>
    schema instanceof z.ZodObject || schema instanceof z.ZodRecord || schema instanceof z.ZodArray;
  return readConfig(file)
    .blanks.filter((path) => !isSection(schemaAt(Settings, path)))
    .map((path) => z.core.toDotPath(path));
}

// Taking a key out can leave its section without one that it needs, and then the section goes in the next round.
function soundPartOf(written: unknown): Settings {
  for (;;) {
    const problems = listProblems(Settings, written);
    if (problems.length === 0) return Settings.parse(written);
    const removed = problems.filter(({ path }) => removeKey(written, keyOf(path)));
    if (removed.length === 0) return defaultSettings();
  }
}

/** For an item of a list, the list's own key. */
function keyOf(path: PropertyKey[]): PropertyKey[] {
  const item = path.findIndex((step) => typeof step === "number");
  return item === -1 ? path : path.slice(0, item);
}

/** Removes as much of `path` as is there. False if not even its first key is. */
function removeKey(holder: unknown, [key, ...rest]: PropertyKey[]): boolean {
  if (key === undefined || typeof holder !== "object" || holder === null || !Object.hasOwn(holder, key))
    return false;
  return removeKey(Reflect.get(holder, key), rest) || Reflect.deleteProperty(holder, key);
}
