import fs from "node:fs";
import { badInput, decodeText, errnoOf, exactSize, messageOf, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { LIMITS } from "@warden/protocol";
import { check, describeProblem } from "@warden/protocol/schemas/explain-issue";
import { type Document, isMap, isScalar, parseDocument, visit } from "yaml";
import { Settings } from "./schema.ts";

export interface SettingFlags {
  addr?: string;
}

/** A flag overrides the environment, which overrides config.yaml. */
export function loadSettings(dataDir: DataDir, flags: SettingFlags = {}, env = process.env): Settings {
  const written = readConfig(dataDir.config);
  const settings = parse(written, dataDir.config, "correct that key, or remove it to get its default");
  const overrides = [
    ["addr", env.WARDEN_ADDR, "WARDEN_ADDR"],
    ["addr", flags.addr, "--addr"],
    ["store_url", env.WARDEN_STORE_URL, "WARDEN_STORE_URL"],
    ["runtime", env.WARDEN_RUNTIME, "WARDEN_RUNTIME"],
  ] as const;
  for (const [key, value, source] of overrides) {
    if (value) Object.assign(settings, { [key]: parse({ [key]: value }, source, `correct ${source}`)[key] });
  }
  return settings;
}

/**
 * Reads only the store's URL, so that a mistake elsewhere in config.yaml does not keep the offline tools from the
 * store.
 */
export function loadStoreUrl(dataDir: DataDir, env = process.env): string | null {
  const source = env.WARDEN_STORE_URL ? "WARDEN_STORE_URL" : dataDir.config;
  let store_url: unknown = env.WARDEN_STORE_URL;
  try {
    store_url ||= (readConfig(dataDir.config) as { store_url?: unknown }).store_url;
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
  const { notify } = readConfig(dataDir.config) as { notify?: unknown };
  return parse({ notify }, dataDir.config, "correct that key").notify;
}

/** The keys that config.yaml gives under `sandbox`. The settings do not tell them from the defaults. */
export function loadSandboxKeys(dataDir: DataDir): string[] {
  const { sandbox } = readConfig(dataDir.config) as { sandbox?: object };
  return Object.keys(sandbox ?? {});
}

export function defaultSettings(): Settings {
  return Settings.parse({});
}

function parse(input: unknown, source: string, nextStep: string): Settings {
  const checked = check(Settings, input);
  if (checked.ok) return checked.value;
  throw badInput(`${source}: ${describeProblem(checked.problem, "the whole")}`, nextStep);
}

function readConfig(file: string): unknown {
  let bytes: Buffer;
  try {
    bytes = readStart(file, LIMITS.configBytes + 1);
  } catch (error) {
    if (errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR") return {};
    throw badInput(`cannot read ${file}: ${messageOf(error)}`, "make it a file that you can read");
  }
  if (bytes.length > LIMITS.configBytes) {
    const what = `${file} is larger than the limit of ${exactSize(LIMITS.configBytes)}`;
    throw new WardenError("too_large", what, "check that it is the right file, and shorten it");
  }
  // The library does not end a line at a lone CR, so a first comment would swallow the whole file.
  const text = decodeText(bytes, file).replace(/\r\n?/g, "\n");
  try {
    const document = parseDocument(text, { merge: true, logLevel: "error" });
    if (document.errors[0]) throw document.errors[0];
    keepVariablesAsTyped(document);
    // A key with nothing after it, as when its contents are commented out, means the default.
    return document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {};
  } catch (error) {
    // The rest of the message quotes the file, which may hold secrets.
    const [what = ""] = messageOf(error).split("\n");
    throw badInput(`${file} is not valid YAML: ${what.replace(/:$/, "")}`, "correct that line");
  }
}

// The file is read up to a limit and not measured first, because a pipe or a device has no size.
function readStart(file: string, maxBytes: number): Buffer {
  const fd = fs.openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(maxBytes);
    let size = 0;
    for (let got = -1; got !== 0 && size < maxBytes; size += got) {
      got = fs.readSync(fd, buffer, size, maxBytes - size, null);
    }
    return buffer.subarray(0, size);
  } finally {
    fs.closeSync(fd);
  }
}

// YAML would make `VERSION: 1.10` the number 1.1, and `ID: 007` the number 7.
function keepVariablesAsTyped(document: Document): void {
  visit(document, {
    Pair(_key, { key, value: variables }) {
      if (!isScalar(key) || key.value !== "env" || !isMap(variables)) return;
      for (const { value } of variables.items) {
        if (isScalar(value) && value.value !== null) value.value = value.source;
      }
    },
  });
}
