import { plansOf } from "@warden/presentation";
import { isClosed, type Run } from "@warden/protocol";
import { Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { progressOf, titleOfPlan } from "./plan-words.ts";

/** The plans that have a step still to go. */
export function PlanList({ runs }: { runs: Run[] }): ReactNode {
  const plans = plansOf(runs).filter(({ steps }) =>
    steps.some(({ run }) => !isClosed(run.state) || run.landing !== null),
  );
  if (plans.length === 0) return null;
  return (
    <section className="group">
      <h2>
        Plans <span className="remark">{plans.length}</span>
      </h2>
      <ul className="runs">
        {plans.map((plan) => (
          <li key={plan.key}>
            <Link href={`/plans/${plan.key}`} className="plan-link">
              <Workflow />
              <strong>{titleOfPlan(plan)}</strong>
              <span className="remark">{progressOf(plan)}</span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
