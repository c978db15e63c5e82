import type { Trust } from "./trust.ts";

/** The comments of an issue or a pull request, which share one series of numbers. */
export interface Comments {
  /** All of them, the oldest first. A pull request's reviews and inline comments are not among them. */
  comments(number: number): Promise<Comment[]>;
  /** It is not repeated after a failure, since the forge may have taken it. */
  postComment(number: number, body: string): Promise<void>;
}

export interface Comment extends Authored {
  id: number;
  url: string;
  body: string;
  createdAt: string;
  updatedAt: string;
}

/** Whose words a text has. */
export interface Authored {
  /** Null for a deleted account, and for text that was imported from another forge. */
  author: string | null;
  editor: Editor;
}

/** Who last edited a text. Where the forge does not tell, `isWriter` says that only its author or a writer could have. */
export type Editor =
  { kind: "none" } | { kind: "known"; login: string } | { kind: "unknown"; isWriter: boolean };

/** Whether both its author and whoever last edited it may steer an agent. */
export async function isTrustedText({ author, editor }: Authored, trust: Trust): Promise<boolean> {
  if (author === null || (editor.kind === "unknown" && !editor.isWriter)) return false;
  return editor.kind === "known" ? trust(author, editor.login) : trust(author);
}
