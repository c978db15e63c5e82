import fs from "node:fs";
import { badInput } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { check, describeProblem } from "@warden/protocol/schemas/explain-issue";
import { loosen } from "@warden/protocol/schemas/loosen";
import { readConfig } from "./read-config.ts";
import { Settings } from "./schema.ts";

export interface SettingFlags {
  addr?: string;
}

export const KEY_ADVICE = "correct that key, or remove it to get its default";

/** A flag overrides the environment, which overrides config.yaml. */
export function loadSettings(dataDir: DataDir, flags: SettingFlags = {}, env = process.env): Settings {
  const settings = parse(readConfig(dataDir.config).values, dataDir.config, KEY_ADVICE);
  applyOverrides(settings, flags, env);
  return settings;
}

export function applyOverrides(settings: Settings, flags: SettingFlags, env: NodeJS.ProcessEnv): void {
  const overrides = [
    ["addr", env.WARDEN_ADDR, "WARDEN_ADDR"],
    ["addr", flags.addr, "--addr"],
    ["store_url", env.WARDEN_STORE_URL, "WARDEN_STORE_URL"],
    ["runtime", env.WARDEN_RUNTIME, "WARDEN_RUNTIME"],
  ] as const;
  for (const [key, value, source] of overrides) {
    if (value) Object.assign(settings, { [key]: parse({ [key]: value }, source, `correct ${source}`)[key] });
  }
}

/**
 * Reads only the store's URL, so that a mistake elsewhere in config.yaml does not keep the offline tools from the
 * store.
 */
export function loadStoreUrl(dataDir: DataDir, env = process.env): string | null {
  const source = env.WARDEN_STORE_URL ? "WARDEN_STORE_URL" : dataDir.config;
  let store_url: unknown = env.WARDEN_STORE_URL;
  try {
    store_url ||= (readConfig(dataDir.config).values as { store_url?: unknown }).store_url;
  } catch (error) {
    if (fs.existsSync(dataDir.storeBinding)) throw error;
  }
  return parse({ store_url: store_url || undefined }, source, "correct the store URL").store_url ?? null;
}

/**
 * Reads only `notify`. A mistake in another key may be why the daemon is down, and must not keep that from being
 * reported.
 */
export function loadNotifySettings(dataDir: DataDir): Settings["notify"] {
  const { notify } = readConfig(dataDir.config).values as { notify?: unknown };
  return parse({ notify }, dataDir.config, "correct that key").notify;
}

/** The keys that config.yaml gives under `sandbox`. The settings do not tell them from the defaults. */
export function loadSandboxKeys(dataDir: DataDir): string[] {
  const { sandbox } = readConfig(dataDir.config).values as { sandbox?: object };
  return Object.keys(sandbox ?? {});
}

export function defaultSettings(): Settings {
  return Settings.parse({});
}

function parse(input: unknown, source: string, nextStep: string): Settings {
  const checked = check(Settings, loosen(Settings, input));
  if (checked.ok) return checked.value;
  throw badInput(`${source}: ${describeProblem(checked.problem, "the whole")}`, nextStep);
}
