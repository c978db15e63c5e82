import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { originalOf } from "@warden/run-folder/workspace-copy";
import { FolderTree, readRange } from "../tree/folder-tree.ts";
import type { Entry, Part, Piece } from "../tree/tree.ts";
import { POD } from "./layout.ts";
import { listOutside, listWorkspace } from "./listing.ts";

export interface Question {
  /** Files that only grow, and how much of each the daemon has. */
  logs: { file: string; offset: number }[];
  status: { file: string; known: string };
  waitMs: number;
}

export interface News {
  /** For each log, as base64: some of what follows the offset. */
  logs: string[];
  /** Null while a log has more to come: a status must never be ahead of the events that led to it. */
  status: string | null;
}

export type Calls = ReturnType<typeof podCalls>;

const LOOK_MS = 100;
const CHUNK_BYTES = 1024 * 1024;

/** What the daemon can ask of a pod. */
export function podCalls() {
  const trees = new Map<string, FolderTree>();
  let isNudged = false;

  function treeAt(root: string): FolderTree {
    const tree = trees.get(root) ?? new FolderTree(root, { staging: POD.staging });
    trees.set(root, tree);
    return tree;
  }

  function listOnce(root: string, only: string[] | null): Promise<Entry[]> {
    const workspace = { path: POD.workspace, place: placeOf(POD.workspace) };
    if (root === POD.workspace) return listWorkspace(treeAt(workspace.place), workspace);
    if (root === POD.outside) return listOutside(treeAt(root), workspace);
    return treeAt(root).list(namesBesides(root, only));
  }

  /** A listing is made again if a check began or ended during it, since that moves the workspace. */
  async function list(root: string, only: string[] | null): Promise<Entry[]> {
    const whereabouts = (): string => `${placeOf(POD.workspace)} ${fs.statSync(POD.volume).mtimeMs}`;
    for (;;) {
      const before = whereabouts();
      const entries = await listOnce(root, only);
      if (whereabouts() === before) return entries;
    }
  }

  return {
    list,
    read: (root: string, pieces: Piece[]) => treeAt(placeOf(root)).read(pieces),
    stage: (root: string, parts: Part[]) => treeAt(root).stage(parts),
    adopt: (root: string, entries: Entry[]) => treeAt(root).adopt(entries),
    makeFolder: (folder: string) => fs.promises.mkdir(folder, { recursive: true }),
    timeOf: async (file: string) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? null,
    put: async (file: string, content: string) => {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(`${file}.tmp`, content);
      fs.renameSync(`${file}.tmp`, file);
    },
    /** Cuts short the wait of the present `news`, or of the next. */
    nudge: async () => {
      isNudged = true;
    },
    news: async (question: Question): Promise<News> => {
      for (const deadline = Date.now() + question.waitMs; ; await sleep(LOOK_MS)) {
        const news = await look(question);
        const isNews = news.status !== question.status.known || news.logs.some((data) => data !== "");
        if (!isNews && !isNudged && Date.now() < deadline) continue;
        isNudged = false;
        return news;
      }
    },
  };
}

async function look({ logs, status }: Question): Promise<News> {
  const text = fs.existsSync(status.file) ? fs.readFileSync(status.file, "utf8") : "";
  const news: News = { logs: [], status: text };
  for (const { file, offset } of logs) {
    const size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    const length = Math.min(size - offset, CHUNK_BYTES);
    news.logs.push(length > 0 ? (await readRange(file, offset, length)).toString("base64") : "");
    if (offset + length < size) news.status = null;
  }
  return news;
}

/** What is at the workspace's path during a check is the check's own copy, which never travels. */
function placeOf(root: string): string {
  return root === POD.workspace && fs.existsSync(originalOf(root)) ? originalOf(root) : root;
}

function namesBesides(root: string, only: string[] | null): string[] {
  if (only === null || !fs.existsSync(root)) return [];
  return fs.readdirSync(root, "latin1").filter((name) => !only.includes(name));
}
