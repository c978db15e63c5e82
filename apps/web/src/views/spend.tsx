import { describeCost, describeUsage, usd } from "@warden/presentation";
import type { Budget, Spend, SpendReport } from "@warden/protocol";
import type { ReactNode } from "react";
import { useReply } from "../daemon/queries.ts";
import { Choice } from "../ui/controls.tsx";
import { Card, Meter, Page, Stat } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useParameter } from "../ui/use-browser.ts";
import { ProjectFilter } from "./project-filter.tsx";
import { SpendChart } from "./spend-chart.tsx";

const SPANS = ["7", "30", "90"];

export function SpendView(): ReactNode {
  const [asked, setDays] = useParameter("days");
  const [project] = useParameter("project");
  const days = SPANS.includes(asked) ? asked : "30";
  const reply = useReply("spend", {
    query: { project, days: Number(days) },
  });
  const filters = (
    <div className="filters">
      <Choice label="Days" options={SPANS} value={days} onChange={setDays} />
      <ProjectFilter />
    </div>
  );
  return (
    <Page title="Spend" lead="What the agents reported, by UTC day." aside={filters}>
      <Loaded reply={reply} what="the spend">
        {(report) => <Report report={report} days={days} />}
      </Loaded>
    </Page>
  );
}

function Report({ report, days }: { report: SpendReport; days: string }): ReactNode {
  const { today, total, budgets, by_day, by_project, by_agent } = report;
  const usage = describeUsage(report);
  return (
    <>
      <dl className="stats">
        <Stat label="Today">{amountOf(today)}</Stat>
        <Stat label={`${days} days`}>{amountOf(total)}</Stat>
        <Stat label="Agent runs">{total.runs}</Stat>
        <Stat label="Cost unknown">{total.unknown_runs}</Stat>
      </dl>
      {total.unknown_runs > 0 && (
        <p className="remark">An amount with a + leaves out runs whose cost is unknown.</p>
      )}
      {by_day.length === 0 ? (
        <Empty title="No agent ran in these days">
          Choose more days, or dispatch an agent. Plain commands cost nothing.
        </Empty>
      ) : (
        <Card title="By day">
          <SpendChart report={report} />
          <details>
            <summary>As a table</summary>
            <Table title="Day" rows={by_day.toReversed().map((row) => [row.day, row])} />
          </details>
        </Card>
      )}
      <div className="cards">
        {budgets.length > 0 && (
          <Card title="Today's budgets">
            {budgets.map((budget) => (
              <BudgetLine key={budget.project} {...budget} />
            ))}
          </Card>
        )}
        {usage.length > 0 && (
          <Card title="Subscriptions">
            {usage.map(({ agent, text }) => (
              <p key={agent}>{text}</p>
            ))}
          </Card>
        )}
        {by_day.length > 0 && (
          <>
            <Card title="By project">
              <Table title="Project" rows={by_project.map((row) => [row.project ?? "(none)", row])} />
            </Card>
            <Card title="By agent">
              <Table title="Agent" rows={by_agent.map((row) => [row.agent, row])} />
            </Card>
          </>
        )}
      </div>
    </>
  );
}

function BudgetLine({ project, max_usd_per_day: limit, left_usd, spent_usd }: Budget): ReactNode {
  const name = project ?? "The fleet";
  return (
    <div>
      <p className="spread">
        {name}
        <span>
          {usd(spent_usd)} spent of {usd(limit)}; {left_usd > 0 ? `${usd(left_usd)} left` : "agents wait"}
        </span>
      </p>
      <Meter label={`${name}: budget used`} used={spent_usd} limit={limit} />
    </div>
  );
}

function Table({ title, rows }: { title: string; rows: [string, Spend][] }): ReactNode {
  return (
    <table className="figures">
      <thead>
        <tr>
          <th>{title}</th>
          <th>Runs</th>
          <th>Cost</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, spend]) => (
          <tr key={name}>
            <td>{name}</td>
            <td>{spend.runs}</td>
            <td title={describeCost(spend)}>{amountOf(spend)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function amountOf({ cost_usd, unknown_runs }: Spend): string {
  return cost_usd === null ? "unknown" : usd(cost_usd) + (unknown_runs > 0 ? "+" : "");
}
