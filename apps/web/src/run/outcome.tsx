import { plainLine, plainText } from "@warden/base";
import { ago, isTrial, type Tone, usd } from "@warden/presentation";
import type { Run, Verdict } from "@warden/protocol";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { Card, Fields, Meter } from "../ui/page.tsx";
import { Delivery } from "./delivery.tsx";

const TONES: Record<Verdict["verdict"], Tone> = { pass: "green", concerns: "yellow", fail: "red" };

export function Outcome({ run }: { run: Run }): ReactNode {
  return (
    <div className="run-aside">
      {!run.command && <Cost run={run} />}
      {run.git && !isTrial(run) && <Delivery run={run} git={run.git} />}
      {run.verdicts.toReversed().map((verdict) => (
        <VerdictCard key={verdict.created_at} run={run} verdict={verdict} />
      ))}
      <Card title="Dispatched">
        <Fields
          fields={[
            ["by", run.actor],
            ["when", new Date(run.created_at).toLocaleString()],
            ["runtime", run.sandboxed ? run.runtime : `${run.runtime} (unsandboxed)`],
            ["network", run.sandboxed && run.network],
            ["allow hosts", run.allow_hosts.join(", ")],
            ["tags", run.tags.join(", ")],
          ]}
        />
        <div className="links">
          {run.parent_id && <Link href={`/runs/${run.parent_id}`}>Its parent</Link>}
          {run.continued_from && <Link href={`/runs/${run.continued_from}`}>The run that it continues</Link>}
          {run.retried_from && <Link href={`/runs/${run.retried_from}`}>The run that it repeats</Link>}
        </div>
      </Card>
    </div>
  );
}

function Cost({ run: { cost_usd, max_usd } }: { run: Run }): ReactNode {
  return (
    <Card title="Cost">
      <p className="spread">
        <strong className="figure">{cost_usd === null ? "unknown" : usd(cost_usd)}</strong>
        <span>{max_usd === null ? "no cap" : `of at most ${usd(max_usd)}`}</span>
      </p>
      {cost_usd !== null && max_usd !== null && (
        <Meter label="Cost against its cap" used={cost_usd} limit={max_usd} />
      )}
    </Card>
  );
}

function VerdictCard({ run, verdict: given }: { run: Run; verdict: Verdict }): ReactNode {
  const { verdict, reasons, model, cost_usd, abridged, check, created_at } = given;
  return (
    <Card title="A model's verdict" aside={<span className={`pill ${TONES[verdict]}`}>{verdict}</span>}>
      <ul className="reasons">
        {reasons.map(({ text, events }) => (
          <li key={text}>
            {plainText(text)}
            {[...new Set(events)].map((seq) => (
              <Link key={seq} href={`/runs/${run.id}/events?at=${seq}`} aria-label={`Event #${seq}`}>
                #{seq}
              </Link>
            ))}
          </li>
        ))}
        {check && (
          <li>
            The check <code>{plainLine(check.command)}</code>
            <Link href={`/runs/${encodeURIComponent(check.run_id)}`}>
              {check.passed ? "passed" : "failed"}
            </Link>
          </li>
        )}
      </ul>
      <p className="remark">
        {plainLine(model)} · {cost_usd === null ? "cost unknown" : usd(cost_usd)} · {ago(created_at)}
        {abridged && " · shown only part of the run"}
      </p>
    </Card>
  );
}
