import path from "node:path";
import { messageOf } from "@warden/base";
import { readIfPresent } from "@warden/files";
import { parse } from "yaml";

type Fields = Record<string, unknown>;
type Kind = "cluster" | "context" | "user";

interface Source {
  folder: string;
  content: Fields;
}

const FILE_FIELDS = ["certificate-authority", "client-certificate", "client-key", "tokenFile"];

/**
 * Merges kubeconfig files as kubectl does: one that is missing is skipped, and the first to define a name wins.
 * It gives a kubeconfig of one context, so that a fault in another's entries does no harm, or null if no file exists.
 */
export function mergeKubeconfigs(files: string[], chosen: string | undefined): Fields | null {
  const sources = files.flatMap(readSource);
  if (sources.length === 0) return null;
  const name = chosen ?? sources.map(({ content }) => content["current-context"]).find(Boolean);
  if (!name) throw new Error(`no current-context is set in ${files.join(" or ")}`);
  const context = findEntry(sources, "context", name);
  if (!context) throw new Error(`there is no context "${name}" in ${files.join(" or ")}`);
  const cluster = findEntry(sources, "cluster", context.cluster);
  if (!cluster?.server) throw new Error(`the context "${name}" names no cluster`);
  const user = findEntry(sources, "user", context.user);
  return {
    "current-context": name,
    contexts: [{ name, context }],
    clusters: [{ name: context.cluster, cluster }],
    users: user ? [{ name: context.user, user: withTokenFile(user) }] : [],
  };
}

function readSource(file: string): Source[] {
  try {
    const text = readIfPresent(file);
    if (text === null) return [];
    const content = fieldsOf(parse(text, { uniqueKeys: false, merge: true, logLevel: "error" }));
    return [{ folder: path.dirname(file), content }];
  } catch (error) {
    throw new Error(`${file} cannot be read: ${messageOf(error)}`);
  }
}

function findEntry(sources: Source[], kind: Kind, name: unknown): Fields | null {
  for (const { folder, content } of sources) {
    const entries = content[`${kind}s`];
    const entry = Array.isArray(entries) && entries.map(fieldsOf).find((each) => each.name === name);
    if (entry) return withWholePaths(fieldsOf(entry[kind]), folder);
  }
  return null;
}

/** A relative path counts from the file that it is written in. A plugin's bare name is looked up on PATH. */
function withWholePaths(entry: Fields, folder: string): Fields {
  const whole = { ...entry };
  for (const field of FILE_FIELDS)
    if (entry[field]) whole[field] = path.resolve(folder, String(entry[field]));
  const exec = fieldsOf(entry.exec);
  if (typeof exec.command === "string" && exec.command.includes("/"))
    whole.exec = { ...exec, command: path.resolve(folder, exec.command) };
  return whole;
}

/** The client library knows a token's file only in this form. It reads the file again as the token is renewed. */
function withTokenFile({ tokenFile, ...user }: Fields): Fields {
  if (!tokenFile) return user;
  return { ...user, token: undefined, "auth-provider": { name: "tokenFile", config: { tokenFile } } };
}

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}
