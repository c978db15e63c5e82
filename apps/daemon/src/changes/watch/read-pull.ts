import {
  type CiCheck,
  createTrust,
  type Forge,
  isTrustedText,
  type PullStatus,
  type Review,
} from "@warden/forges";
import type { PullRequest } from "../record.ts";

/** A pull request, with only what was said by those who may steer its agent. */
export interface Pull extends PullStatus {
  checks: CiCheck[];
  review: PullRequest["review"];
  remarks: Remark[];
}

/** A comment, the text of a review, or an inline comment. */
export interface Remark {
  /** It stays the same when the text is edited. */
  key: string;
  author: string | null;
  body: string;
  place: { path: string; line: number | null } | null;
}

/** warden's own comments begin so. Their author cannot tell them apart, since the token is often a person's. */
export const OWN_MARK = "<!-- warden";

/** One look at the forge. It throws unless all of it succeeds. */
export async function readPull(forge: Forge, number: number, bots: string[]): Promise<Pull> {
  const status = await forge.pullStatus(number);
  const checks = await forge.checks(status.head);
  const { reviews, inline } = await forge.reviews(number);
  const comments = await forge.comments(number);
  const trust = createTrust(forge, bots);

  const verdicts = new Map<string, Review["verdict"]>();
  for (const { author, verdict } of reviews)
    if (author !== null && verdict !== null && (await trust(author))) verdicts.set(author, verdict);
  const given = [...verdicts.values()];

  const texts = [
    // The words of an approval ask for nothing, and a push could take the approval away.
    ...reviews
      .filter(({ verdict }) => verdict !== "approved")
      .map((each) => ({ ...each, kind: "review", place: null })),
    ...inline.map((each) => ({ ...each, kind: "inline", place: { path: each.path, line: each.line } })),
    ...comments.map((each) => ({ ...each, kind: "comment", place: null })),
  ];
  const remarks: Remark[] = [];
  for (const text of texts) {
    const { kind, id, author, body, place } = text;
    if (body.trim() !== "" && !body.startsWith(OWN_MARK) && (await isTrustedText(text, trust)))
      remarks.push({ key: `${kind} ${id}`, author, body, place });
  }
  return {
    ...status,
    checks,
    remarks,
    review: given.includes("changes_requested") ? "changes_requested" : (given[0] ?? null),
  };
}
