import { WardenError } from "@warden/base";
import type { ReviewComment } from "@warden/presentation";
import { useSyncExternalStore } from "react";
import { toastProblem } from "../ui/toasts.tsx";

export interface Comment extends ReviewComment {
  /** The commit that was being read. Null for work that was not committed yet. */
  head: string | null;
}

export type Place = Omit<ReviewComment, "text">;

const PREFIX = "warden:comments:";
const NONE: Comment[] = [];

const known = new Map<string, Comment[]>();
const listeners = new Set<() => void>();

// Another tab may be reviewing the same change.
addEventListener("storage", () => {
  known.clear();
  for (const listener of listeners) listener();
});

/** The comments on a change that have not been sent. The browser keeps them, from their first letter on. */
export function useComments(changeId: string | undefined): Comment[] {
  return useSyncExternalStore(subscribe, () => (changeId === undefined ? NONE : commentsOn(changeId)));
}

/** A line has one comment, so this replaces any that is there. With no text, it only removes that. */
export function saveComment(changeId: string, comment: Comment): void {
  const before = commentsOn(changeId);
  const isThere = (other: Comment): boolean => keyOf(other) === keyOf(comment);
  const after = before.some(isThere)
    ? before.map((each) => (isThere(each) ? comment : each))
    : [...before, comment];
  store(
    changeId,
    after.filter(({ text }) => text !== ""),
  );
}

export function forgetComments(changeId: string, sent: Comment[]): void {
  const isSent = (comment: Comment): boolean =>
    sent.some((each) => keyOf(each) === keyOf(comment) && each.text === comment.text);
  store(
    changeId,
    commentsOn(changeId).filter((comment) => !isSent(comment)),
  );
}

/** The code is a part of it, so that a comment never shows under another line that has taken its number. */
export function keyOf({ path, side, line, code }: Place): string {
  return JSON.stringify([path, side, line, code]);
}

function commentsOn(changeId: string): Comment[] {
  const comments = known.get(changeId) ?? load(changeId);
  known.set(changeId, comments);
  return comments;
}

function load(changeId: string): Comment[] {
  try {
    return (JSON.parse(localStorage.getItem(PREFIX + changeId) ?? "[]") as Comment[]).filter(
      ({ path, code, text }) => [path, code, text].every((field) => typeof field === "string"),
    );
  } catch {
    return NONE;
  }
}

function store(changeId: string, comments: Comment[]): void {
  known.set(changeId, comments);
  for (const listener of listeners) listener();
  try {
    if (comments.length === 0) localStorage.removeItem(PREFIX + changeId);
    else localStorage.setItem(PREFIX + changeId, JSON.stringify(comments));
  } catch {
    toastProblem(
      new WardenError(
        "conflict",
        "this browser does not let the page store your comments",
        "send them before you reload it",
      ),
    );
  }
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
