import { distance } from "fastest-levenshtein";

/** The candidate that `typed` is most likely a slip for, if any is near enough. */
export function closest(typed: string, candidates: Iterable<string>): string | null {
  let best: string | null = null;
  let bestDistance = Math.max(typed.length < 4 ? 1 : 2, Math.floor(typed.length / 3)) + 0.5;
  for (const candidate of candidates) {
    if (Math.abs(typed.length - candidate.length) > bestDistance) continue;
    const [one, other] = [typed.toLowerCase(), candidate.toLowerCase()];
    // Two swapped letters count as two edits, yet are the likelier slip.
    const apart = distance(one, other) - (lettersOf(one) === lettersOf(other) ? 0.5 : 0);
    if (apart < bestDistance) [best, bestDistance] = [candidate, apart];
  }
  return best;
}

/** The end of a message that says that `typed` is not known, or "" if nothing is near it. */
export function closestHint(typed: string, candidates: Iterable<string>): string {
  const meant = closest(typed, candidates);
  return meant ? `; the closest is ${JSON.stringify(meant)}` : "";
}

function lettersOf(word: string): string {
  return [...word].sort().join("");
}
