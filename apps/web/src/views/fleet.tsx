import { type FleetView as Fleet, spendOf } from "@warden/client/portable";
import { needsOperator } from "@warden/presentation";
import { isClosed, type Run } from "@warden/protocol";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useSession } from "../daemon/session.tsx";
import { Attention } from "../run/attention.tsx";
import { Page, Stat } from "../ui/page.tsx";
import { RunList } from "../ui/run-list.tsx";
import { Empty, Loading } from "../ui/states.tsx";
import { useArrivalOrder } from "../ui/use-arrival-order.ts";

const SHOWN_AT_FIRST = 50;
const CLOSED_SHOWN = 10;

export function FleetView(): ReactNode {
  const session = useSession();
  const { fleet, problem } = session;
  const spend = problem ? null : spendOf(session);
  return (
    <Page
      title="Fleet"
      aside={
        spend && (
          <Link href="/spend" className={`pill spent ${spend.tone}`}>
            {spend.text}
          </Link>
        )
      }
    >
      {fleet && <Groups {...fleet} />}
      {!fleet && !problem && <Loading what="the fleet" />}
      {!fleet && problem && (
        <Empty title="The fleet is not known">
          This page has seen no complete fleet, so it shows none. <code>warden rescue ls</code> lists the runs
          without the daemon.
        </Empty>
      )}
    </Page>
  );
}

function Groups({ runs, counts }: Fleet): ReactNode {
  const { me } = useSession();
  const waiting = useArrivalOrder(
    runs.filter(needsOperator).sort(byWait),
    ({ id, question }) => `${id}/${question?.id}`,
  );
  if (runs.length === 0) {
    return (
      <Empty title="No runs yet">
        {me.read_only ? (
          "They appear here as soon as someone dispatches one."
        ) : (
          <>
            <Link href="/new">Dispatch the first</Link>, or use <code>warden run "your task"</code>.
          </>
        )}
      </Empty>
    );
  }
  const open = runs.filter(({ state }) => !isClosed(state));
  return (
    <>
      <dl className="stats">
        <Stat label="Need input" tone={counts.needOperator > 0 ? "yellow" : undefined}>
          {counts.needOperator}
        </Stat>
        <Stat label="Active">{counts.active}</Stat>
        <Stat label="Queued">{counts.queued}</Stat>
        <Stat label="Closed">{counts.closed}</Stat>
      </dl>
      <Group title="Need input" runs={waiting} />
      <Group title="Active" runs={open.filter((run) => !needsOperator(run) && run.state !== "queued")} />
      <Group title="Queued" runs={open.filter(({ state }) => state === "queued")} />
      <Group title="Recently closed" runs={runs.slice(open.length, open.length + CLOSED_SHOWN)} />
      {counts.closed > CLOSED_SHOWN && (
        <Link href="/history?state=closed">All {counts.closed} closed runs</Link>
      )}
    </>
  );
}

function Group({ title, runs }: { title: string; runs: Run[] }): ReactNode {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  if (runs.length === 0) return null;
  return (
    <section className="group">
      <h2>{title}</h2>
      <RunList runs={runs.slice(0, shown)} below={(run) => <Attention run={run} />} />
      {runs.length > shown && (
        <button type="button" onClick={() => setShown(shown * 2)}>
          Show more of the {runs.length}
        </button>
      )}
    </section>
  );
}

/** The one that has waited longest comes first. */
function byWait(a: Run, b: Run): number {
  return Date.parse(a.activity_since ?? a.state_since) - Date.parse(b.activity_since ?? b.state_since);
}
