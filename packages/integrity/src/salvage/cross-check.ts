import { type FeedItem, feedRecords, finding, type Line, newWriter } from "@warden/store/internals";
import { listFolder } from "../files.ts";
import { needsSalvage } from "../report.ts";
import { type Plan, withhold } from "./plan.ts";

/** Where both copies of a line are gone, the other collections of runs may still know what it said. */
export function crossCheckRuns(plans: Map<string, Plan>, runFolders: string): void {
  const [open, closed, feed] = ["agents", "closed", "feed"].map((name) => plans.get(name));
  if (!open || !closed || !feed) return;
  if (feed.history.forkSeq < Number.POSITIVE_INFINITY) joinFeeds(feed, [open, closed]);
  const suspect = [closed, open].find((plan) => plan.hasNamelessLoss);
  if (suspect) nameLostRuns(suspect, { open, closed, feed }, runFolders);

  for (const id of open.lost) if (closed.records.has(id)) open.lost.delete(id);
  const reopened = [...closed.lost].flatMap((id) => open.records.get(id) ?? []);
  for (const line of reopened) withholdRun(open, line);
  closed.unconfirmed = closed.unconfirmed.filter((id) => closed.records.has(id));
  for (const plan of [open, closed]) plan.hasNamelessLoss &&= open.lost.size + closed.lost.size === 0;
}

function nameLostRuns(
  suspect: Plan,
  plans: Record<"open" | "closed" | "feed", Plan>,
  runFolders: string,
): void {
  const { open, closed, feed } = plans;
  const newestRev = new Map([...listFolder(runFolders), ...open.deleted].map((id) => [id, 0]));
  for (const { id, rev } of itemsOf(feed.history.lines))
    newestRev.set(id, Math.max(rev, newestRev.get(id) ?? 0));
  const disputed = new Set(
    [open, closed].flatMap((plan) => [...plan.settled, ...plan.conflicts.map(({ id }) => id)]),
  );

  for (const [id, rev] of newestRev) {
    if (disputed.has(id)) continue;
    const holder = closed.records.has(id) ? closed : open;
    const line = holder.records.get(id);
    if (!line) suspect.lost.add(id);
    else if (line.rev < rev && (holder === open || closed.hasNamelessLoss)) withholdRun(holder, line);
  }
}

function withholdRun(plan: Plan, line: Line): void {
  const { name, findings } = plan.checked;
  withhold(plan, line);
  if (findings.some(needsSalvage)) return;
  findings.push(
    finding("lines_lost", { collection: name }, "it holds older revisions of runs whose latest is lost"),
  );
}

/** Transitions keep their numbers where those are free, and the others follow at the end. */
function joinFeeds(feed: Plan, runs: Plan[]): void {
  const copied = itemsOf(feed.history.lines);
  const lastCopied = copied.reduce((last, { n }) => Math.max(last, n), 0);
  const carried = runs.flatMap(({ records }) => [...records.values()].flatMap((line) => line.feed ?? []));
  const all = [...copied, ...carried.filter(({ n }) => n > lastCopied)];
  const byNumber = new Map<number, FeedItem>();
  const displaced: FeedItem[] = [];
  for (const item of new Map(all.map((each) => [JSON.stringify(each), each])).values()) {
    if (byNumber.has(item.n)) displaced.push(item);
    else byNumber.set(item.n, item);
  }
  const items = [...byNumber.values()].sort((a, b) => a.n - b.n);
  const last = items.at(-1)?.n ?? 0;
  const moved = displaced.map((item, index) => ({ ...item, n: last + index + 1 }));
  feed.joined = feedRecords([...items, ...moved], newWriter());
}

function itemsOf(feedLines: Line[]): FeedItem[] {
  return feedLines.flatMap(({ value }) => (Array.isArray(value) ? value : []));
}
