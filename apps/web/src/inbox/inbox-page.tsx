import { countOf } from "@warden/base";
import { awaitsPerson, INBOX_KINDS, type InboxItem, inboxOf } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { ChangeDialog, type Intent } from "../change/change-dialog.tsx";
import { useChanges, useSession } from "../daemon/session.tsx";
import { PlanList } from "../plan/plan-list.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loading, ReadProblem } from "../ui/states.tsx";
import { useArrivalOrder } from "../ui/use-arrival-order.ts";
import { useParameter, useTick } from "../ui/use-browser.ts";
import { ProjectFilter } from "../views/project-filter.tsx";
import { InboxRow, type Row, type RowContext } from "./inbox-row.tsx";
import "../styles/inbox.css";

const SHOWN_AT_FIRST = 50;

export function InboxPage(): ReactNode {
  useTick();
  const { fleet, problem } = useSession();
  const { changes, error } = useChanges();
  const [project] = useParameter("project");
  const [intent, setIntent] = useState<Intent | null>(null);
  const [ticked, setTicked] = useState<string[]>([]);
  const [sortings, setSortings] = useState(0);

  const isShown = (each: { project: string | null }): boolean => project === "" || each.project === project;
  const runs = fleet?.runs.filter(isShown) ?? [];
  const known = changes ?? [];
  // To sort the rows afresh is to have them all arrive again.
  const items = useArrivalOrder(
    inboxOf(runs, known.filter(isShown)),
    ({ key }) => `${sortings} ${project} ${key}`,
  );
  const waiting = new Set(items.map(({ key }) => key));
  const underWay = useArrivalOrder(
    known.filter((change) => isShown(change) && !awaitsPerson(change) && !waiting.has(change.id)).map(rowOf),
    ({ key }) => key,
  );
  const next = items.find(({ kind }) => kind === "ready");
  const compared = ticked.filter((id) => known.some((change) => change.id === id));
  const buried = countBuried(items);
  const hasProjects = project !== "" || [...runs, ...known].some((each) => each.project !== null);
  const context: RowContext = {
    known,
    ticked,
    onTick: (id) => setTicked(ticked.includes(id) ? ticked.filter((each) => each !== id) : [...ticked, id]),
    onChoose: setIntent,
  };

  function sort(): void {
    setSortings(sortings + 1);
    scrollTo(0, 0);
  }

  return (
    <Page
      title="Inbox"
      aside={
        <div className="inbox-tools">
          {hasProjects && <ProjectFilter />}
          {next && (
            <Link href={`/changes/${next.key}`} className="button" aria-keyshortcuts="r">
              Review next <kbd>r</kbd>
            </Link>
          )}
        </div>
      }
    >
      <Group title="Waiting for you" rows={items} context={context} />
      {fleet && <ReadProblem error={error ?? (changes ? null : problem)} />}
      {!fleet && problem && (
        <Empty title="The fleet is not known">
          Nor is what waits for you. <code>warden rescue ls</code> lists the runs without the daemon.
        </Empty>
      )}
      {!changes && !error && !problem && <Loading what="the changes" />}
      {changes && !error && !problem && items.length === 0 && <NothingWaits />}
      <PlanList runs={runs} />
      <Group title="Under way" rows={underWay} context={context} />
      <div className="dock" role="status">
        {buried > 0 && (
          <button type="button" onClick={sort}>
            {countOf(buried, "agent")} waiting further down: sort
          </button>
        )}
        {compared.length === 1 && <span className="callout">Tick another change to compare them.</span>}
        {compared.length > 1 && (
          <Link href={`/compare?runs=${compared.join()}`} className="button primary">
            Compare {compared.length} changes
          </Link>
        )}
      </div>
      {intent && <ChangeDialog intent={intent} onClose={() => setIntent(null)} />}
    </Page>
  );
}

function Group({ title, rows, context }: { title: string; rows: Row[]; context: RowContext }): ReactNode {
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  if (rows.length === 0) return null;
  return (
    <section className="group">
      <h2>
        {title} <span className="remark">{rows.length}</span>
      </h2>
      <ul className="runs">
        {rows.slice(0, limit).map((row) => (
          <InboxRow key={row.key} row={row} {...context} />
        ))}
      </ul>
      {rows.length > limit && (
        <button type="button" onClick={() => setLimit(limit * 2)}>
          Show more of the {rows.length}
        </button>
      )}
    </section>
  );
}

function NothingWaits(): ReactNode {
  const { fleet, me } = useSession();
  const { active = 0, queued = 0 } = fleet?.counts ?? {};
  return (
    <Empty title={fleet?.runs.length === 0 ? "No runs yet" : "Nothing is waiting for you"}>
      Questions and finished work appear here.{" "}
      {active + queued > 0 ? (
        <Link href="/fleet">See the {countOf(active + queued, "open run")}.</Link>
      ) : (
        !me.read_only && <Link href="/new">Dispatch a task.</Link>
      )}
    </Empty>
  );
}

/** How many agents began to wait after the page was opened, and so stand below changes that can wait longer. */
function countBuried(items: InboxItem[]): number {
  const isAtRest = ({ kind }: InboxItem): boolean =>
    INBOX_KINDS.indexOf(kind) >= INBOX_KINDS.indexOf("blocked");
  const first = items.findIndex(isAtRest);
  return first < 0 ? 0 : items.slice(first).filter((item) => !isAtRest(item)).length;
}

function rowOf(change: Change): Row {
  return { key: change.id, kind: null, run: null, change };
}
