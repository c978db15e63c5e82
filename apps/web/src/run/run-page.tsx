import { plainLine } from "@warden/base";
import { gistsAmong, runFields, runTimeOf } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import { lazy, type ReactNode, Suspense, useRef } from "react";
import { Link } from "wouter";
import { useReply } from "../daemon/queries.ts";
import { useSession } from "../daemon/session.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Card, Fields, Page } from "../ui/page.tsx";
import { Status, titleOf } from "../ui/run-list.tsx";
import { Loaded, Loading, Words } from "../ui/states.tsx";
import { useTick } from "../ui/use-browser.ts";
import { RunActions } from "./actions.tsx";
import { Attention } from "./attention.tsx";
import { Composer } from "./composer.tsx";
import { DiffTab } from "./diff.tsx";
import { EventsTab } from "./events.tsx";
import { Outcome } from "./outcome.tsx";
import { Transcript } from "./transcript.tsx";
import { webAddressOf } from "./web-address.ts";

const Output = lazy(async () => ({ default: (await import("./output.tsx")).Output }));

const SHOWN_APART = ["question", "summary", "verdict"];

const TABS = [
  { name: "transcript", label: "Transcript", Tab: Transcript, suits: (run: Run) => !run.command },
  { name: "output", label: "Output", Tab: Output },
  { name: "diff", label: "Diff", Tab: DiffTab, suits: (run: Run) => run.git !== null },
  { name: "events", label: "Events", Tab: EventsTab },
  { name: "details", label: "Details", Tab: Details },
];

export function RunPage({ reference, tab }: { reference: string; tab?: string }): ReactNode {
  const { fleet } = useSession();
  const listed = fleet?.runs.find(({ id }) => id === reference);
  const reply = useReply("getRun", { id: reference, enabled: !listed });
  // The fleet lists a limited number of closed runs, and drops the oldest while it is being read.
  const lastSeen = useRef<Run>(undefined);
  lastSeen.current =
    listed ??
    fleet?.runs.find(({ id }) => id === reply.data?.id) ??
    ((reply.isFetchedAfterMount && reply.data) || lastSeen.current);
  if (lastSeen.current) return <Found key={lastSeen.current.id} run={lastSeen.current} tab={tab} />;
  return (
    <Page title="Run">
      <Loaded reply={reply} what="the run">
        {() => null}
      </Loaded>
      <Link href="/history">Search the history</Link>
    </Page>
  );
}

function Found({ run, tab }: { run: Run; tab?: string }): ReactNode {
  const tabs = TABS.filter(({ suits }) => suits?.(run) ?? true);
  const chosen = tabs.find(({ name }) => name === tab) ?? tabs[0];
  return (
    <Page
      title={titleOf(run, run.issue ? gistsAmong([]) : undefined)}
      lead={<Facts run={run} />}
      aside={<RunActions run={run} />}
    >
      {[run.detail, ...run.warnings].map(
        (text) =>
          text && (
            <p key={text} className="callout">
              <Words>{text}</Words>
            </p>
          ),
      )}
      <Attention run={run} />
      <div className="run-body">
        <div className="run-main">
          <nav className="tabs" aria-label="Parts of the run">
            {tabs.map(({ name, label }) => (
              <Link
                key={name}
                href={`/runs/${run.id}/${name}`}
                aria-current={name === chosen?.name ? "page" : undefined}
              >
                {label}
              </Link>
            ))}
          </nav>
          <Suspense fallback={<Loading what="the output" />}>{chosen && <chosen.Tab run={run} />}</Suspense>
          <Composer run={run} />
        </div>
        <Outcome run={run} />
      </div>
    </Page>
  );
}

function Facts({ run }: { run: Run }): ReactNode {
  useTick();
  const facts = [run.id, run.project, run.agent, run.model, runTimeOf(run)];
  const issueAddress = webAddressOf(run.issue?.url ?? null);
  return (
    <>
      <Status run={run} /> {plainLine(facts.filter(Boolean).join(" · "))}
      {issueAddress && (
        <>
          {" · "}
          <a href={issueAddress} target="_blank" rel="noreferrer">
            issue #{run.issue?.number}
          </a>
        </>
      )}
    </>
  );
}

function Details({ run }: { run: Run }): ReactNode {
  return (
    <>
      {run.summary && (
        <Card title="Summary">
          <Markdown>{run.summary}</Markdown>
        </Card>
      )}
      <div className="card">
        <Fields fields={runFields(run).filter(([name]) => !SHOWN_APART.includes(name))} />
      </div>
    </>
  );
}
