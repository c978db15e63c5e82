import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { ConnectionOptions } from "node:tls";
import { badInput, messageOf } from "@warden/base";
import { providerAuthorities } from "@warden/http/authorities";
import type pg from "pg";

const MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
/** The driver gives these other meanings than libpq does, so it never sees them. */
const TLS_PARAMETER = /^(ssl(mode|rootcert|cert|key|password|crl)?|uselibpqcompat)=/;
/** Where libpq looks in ~/.postgresql for a file that is not named. */
const USUAL_FILES = {
  sslrootcert: "root.crt",
  sslcrl: "root.crl",
  sslcert: "postgresql.crt",
  sslkey: "postgresql.key",
};

type Setting = (name: string) => string | undefined;

/** The ways to connect that the URL allows, in the order in which libpq tries them. */
export function waysToConnect(url: string, env: NodeJS.ProcessEnv): pg.ClientConfig[] {
  const { searchParams, hostname } = new URL(url);
  const setting: Setting = (name) => searchParams.get(name) || env[`PG${name.toUpperCase()}`] || undefined;
  const mode = modeOf(setting, searchParams);
  const [address, ...query] = url.split("?");
  const kept = query
    .join("?")
    .split("&")
    .filter((each) => !TLS_PARAMETER.test(each));
  const plain = { connectionString: `${address}?${kept.join("&")}`, ssl: false };
  const isSocket = /^(\/|%2f)/i.test(searchParams.get("host") ?? hostname);
  if (mode === "disable" || isSocket) return [plain];

  const enableChannelBinding = searchParams.get("channel_binding") === "require";
  const encrypted = { ...plain, ssl: tlsOptions(mode, setting), enableChannelBinding };
  if (mode === "allow") return [plain, encrypted];
  return mode === "prefer" ? [encrypted, plain] : [encrypted];
}

function modeOf(setting: Setting, query: URLSearchParams): string {
  const trustsSystem = setting("sslrootcert") === "system";
  const ofJdbc = ["true", "1"].includes(query.get("ssl") ?? "") ? "require" : undefined;
  const given = query.get("sslmode") || ofJdbc || setting("sslmode");
  // `no-verify` is the driver's own word for what libpq calls `require`.
  const mode = given === "no-verify" ? "require" : (given ?? (trustsSystem ? "verify-full" : "prefer"));
  if (!MODES.includes(mode))
    throw badInput(`Postgres has no sslmode ${JSON.stringify(mode)}`, `use one of ${MODES.join(", ")}`);
  // Anyone can get a certificate from a public authority, so only the name in it proves anything.
  if (trustsSystem && mode !== "verify-full")
    throw badInput(`sslmode=${mode} is too weak for sslrootcert=system`, "use sslmode=verify-full");
  return mode;
}

function tlsOptions(mode: string, setting: Setting): ConnectionOptions {
  const read = (name: keyof typeof USUAL_FILES): Buffer | undefined => readFile(name, setting(name));
  const cert = read("sslcert");
  const identity = cert && { cert, key: read("sslkey"), passphrase: setting("sslpassword") };
  const ca = setting("sslrootcert") === "system" ? undefined : read("sslrootcert");
  if (ca) {
    const ignoresName = mode !== "verify-full" && { checkServerIdentity: () => undefined };
    return { ...identity, ca, crl: read("sslcrl"), ...ignoresName };
  }
  if (!mode.startsWith("verify-")) return { ...identity, rejectUnauthorized: false };
  return { ...identity, ca: providerAuthorities(process.env) };
}

/** A file that is named must be there, or a slip in its path would turn a check off. */
function readFile(name: keyof typeof USUAL_FILES, named: string | undefined): Buffer | undefined {
  const file = named ?? path.join(os.homedir(), ".postgresql", USUAL_FILES[name]);
  if (!named && !fs.existsSync(file)) return undefined;
  try {
    return fs.readFileSync(file);
  } catch (error) {
    throw badInput(`the store's ${name} cannot be read: ${messageOf(error)}`, "give the file's whole path");
  }
}
