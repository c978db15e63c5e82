import fs from "node:fs";
import path from "node:path";
import { coveredBy, sha256Of } from "@warden/files";
import { Redactor, type Secret, searchForSecrets } from "@warden/secrets";
import { ask, type Git, lines } from "../command/git.ts";
import { listNewObjects, type NewObject, readObjects } from "./objects.ts";
import { findPointers, type Pointer } from "./pointers.ts";

/** Something in a commit that must not leave this machine. */
export interface Leak {
  /** `copied` is a file at a path that was only copied into the workspace, so the saved tip does not have it. */
  kind: "secret" | "copied" | "duplicate" | "unfiltered";
  secret?: Secret;
  /** As in ".env.bak has the variable API_KEY". */
  text: string;
}

export interface Search {
  head: string;
  known: string[];
  /** A commit that others have already. What it holds is no secret. */
  shared: string | null;
  secrets: Secret[];
  /** The paths that were copied from the checkout at `git.dir`. */
  copied: string[];
}

/** Looks through every commit that `head` has and `known` lack, since a file that a later one removes is still published. */
export async function findLeaks(git: Git, search: Search): Promise<Leak[]> {
  const { head, known, shared, secrets, copied } = search;
  if (secrets.length + copied.length === 0) return [];
  const objects = await listNewObjects(git, head, known);
  const files = objects.filter(({ type }) => type === "blob");
  const pointers = await findPointers(git, files);
  const leaks = await findCopies(git, files, pointers, search);
  for (const [secret, holders] of await findSecrets(git, objects, pointers, secrets)) {
    const grep = ["grep", "--quiet", "--fixed-strings", "-f", "-", `${shared}`, "--"];
    const isPublic =
      shared !== null && !secret.value.includes("\n") && (await ask(git, grep, secret.value)) !== null;
    if (!isPublic)
      leaks.push(
        ...holders.map((each) => ({
          kind: "secret" as const,
          secret,
          text: `${placeOf(each)} has ${secret.name}`,
        })),
      );
  }
  return leaks;
}

async function findSecrets(
  git: Git,
  objects: NewObject[],
  pointers: Pointer[],
  secrets: Secret[],
): Promise<Map<Secret, NewObject[]>> {
  const found = new Map<Secret, NewObject[]>();
  const spellings = secrets.flatMap((secret) =>
    new Redactor([secret]).spellings.map((spelling) => ({ secret, bytes: Buffer.from(spelling) })),
  );
  const overlap = spellings.reduce((most, { bytes }) => Math.max(most, bytes.length), 0);
  let last: { object: NewObject; tail: Buffer } | null = null;
  await readObjects(git, spellings.length > 0 ? objects : [], (object, piece) => {
    const text = last?.object === object ? Buffer.concat([last.tail, piece]) : piece;
    last = { object, tail: text.subarray(-overlap) };
    for (const { secret, bytes } of spellings) {
      const holders = found.get(secret) ?? [];
      if (holders.at(-1) !== object && text.includes(bytes)) found.set(secret, [...holders, object]);
    }
  });
  for (const { object, file } of secrets.length > 0 ? pointers : [])
    for (const secret of await searchForSecrets(fs.createReadStream(file), secrets))
      found.set(secret, [...(found.get(secret) ?? []), object]);
  return found;
}

/** A copy counts at its own path whatever it holds by now, and at any other path while it is unchanged. */
async function findCopies(
  git: Git,
  files: NewObject[],
  pointers: Pointer[],
  { copied, shared }: Search,
): Promise<Leak[]> {
  const sizes = new Set([...files, ...pointers].map(({ size }) => size));
  const originals = copied.filter((file) => {
    const stats = fs.statSync(path.join(git.dir, file), { throwIfNoEntry: false });
    return stats?.isFile() && stats.size > 0 && sizes.has(stats.size) && !file.includes("\n");
  });
  const ids =
    originals.length > 0 ? await lines(git, ["hash-object", "--no-filters", "--stdin-paths"], originals) : [];
  const originalOf = new Map(ids.map((id, index) => [id, originals[index]]));
  for (const original of pointers.length > 0 ? originals : []) {
    const sha256 = await sha256Of(path.join(git.dir, original));
    for (const { object } of pointers.filter((each) => each.sha256 === sha256))
      originalOf.set(object.id, original);
  }
  const isCopied = coveredBy(copied);
  const inPlace = files.filter((file) => isCopied(file.path));
  const questions = inPlace.map((file) => `${shared}:${file.path}`);
  const answers =
    shared && questions.length > 0 ? await lines(git, ["cat-file", "--batch-check"], questions) : [];
  const untracked = new Set(inPlace.filter((_, index) => answers[index]?.endsWith(" missing") ?? true));
  return files.flatMap((file): Leak | [] => {
    if (untracked.has(file))
      return { text: `${file.path} was only copied into the workspace`, kind: "copied" };
    const original = originalOf.get(file.id);
    return original ? { kind: "duplicate", text: `${file.path} is a copy of your ${original}` } : [];
  });
}

function placeOf({ id, type, path: file }: NewObject): string {
  if (type === "commit") return `the message of commit ${id.slice(0, 10)}`;
  return type === "tree" ? `a file's name in ${file || "the top folder"}` : file;
}
