import fs from "node:fs/promises";
import path from "node:path";
import type { RawPath } from "@warden/files";
import { attempt, type Git, rawly, run } from "../command/git.ts";

/** Keys and values are raw, as paths are. */
export type Setting = [key: string, value: RawPath];

/** What git reads from files there, with includes followed. A later value overrides an earlier one. */
export async function readConfig(git: Git): Promise<Setting[]> {
  const listing = await run(rawly(git), ["config", "--list", "--show-scope", "-z"]);
  return [...listing.matchAll(/([^\0]+)\0([^\n\0]+)(?:\n([^\0]*))?\0/g)]
    .filter(([, scope]) => scope !== "command")
    .map(([, , key = "", value = "true"]) => [key, value]);
}

/** One file's own settings, with no include followed. One that git cannot read has none. */
export async function readConfigFile(git: Git, file: string): Promise<Setting[]> {
  const { stdout } = await attempt(rawly(git), ["config", "--file", file, "--no-includes", "--list", "-z"]);
  return [...stdout.matchAll(/([^\n\0]+)(?:\n([^\0]*))?\0/g)].map(([, key = "", value = "true"]) => [
    key,
    value,
  ]);
}

export function settingOf(config: Setting[], wanted: string): RawPath | undefined {
  return config.findLast(([key]) => key === wanted)?.[1];
}

/** For a repository that nothing else is using yet. `git config` would take a process for each setting. */
export async function appendConfig(gitDir: string, settings: Setting[]): Promise<void> {
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  let text = "";
  let previous = "";
  for (const [key, value] of settings) {
    const [, section, subsection, name] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/s.exec(key) ?? [];
    if (name === undefined) continue;
    const header = `[${section}${subsection === undefined ? "" : ` ${quoted(subsection)}`}]\n`;
    text += `${header === previous ? "" : header}\t${name} = ${quoted(value)}\n`;
    previous = header;
  }
  await fs.appendFile(path.join(gitDir, "config"), text, "latin1");
}

export function remoteNames(config: Setting[]): string[] {
  return [...new Set(config.flatMap(([key]) => /^remote\.(.+)\.url$/s.exec(key)?.[1] ?? []))];
}

export function isPartialClone(config: Setting[]): boolean {
  return (
    settingOf(config, "extensions.partialclone") !== undefined ||
    config.some(([key, value]) => /^remote\..*\.promisor$/s.test(key) && value === "true")
  );
}
