import type { LeftInPod } from "@warden/run-folder";

/** A folder that can be copied from and to, on this machine or in a pod. */
export interface Tree {
  /** Each folder comes before what it holds. */
  list(): Promise<Entry[]>;
  /** As base64. A piece is short if its file has changed since it was listed. */
  read(pieces: Piece[]): Promise<string[]>;
  /** Keeps parts of files aside until `adopt`. */
  stage(parts: Part[]): Promise<void>;
  /** Makes the folder match the entries. */
  adopt(entries: Entry[]): Promise<void>;
}

/** Paths and targets are bytes, held as latin1: a file's name need not be UTF-8. */
export type Entry =
  | { kind: "folder"; path: string }
  | { kind: "link"; path: string; target: string }
  | FileEntry
  /** It is not copied, and whatever the other side has there stays. */
  | { kind: "skipped"; path: string; ignored?: Ignored };

/** Set on what is skipped because git ignores it, and it is a folder of dependencies or past the limit. */
export type Ignored = Omit<LeftInPod, "file">;

export interface FileEntry {
  kind: "file";
  path: string;
  mode: number;
  size: number;
  hash: string;
  /** The number under which its content was staged. Without one, the other side has it already. */
  slot?: number;
}

export interface Piece {
  path: string;
  offset: number;
  length: number;
}

export interface Part {
  slot: number;
  offset: number;
  data: string;
}

export const HASH = "sha256";

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function fileAt(root: string, path: string): Buffer {
  return Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
}
