import { useQuery } from "@tanstack/react-query";
import { plansOf, planTagOf } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import { type ReactNode, useRef } from "react";
import { Link } from "wouter";
import { client } from "../daemon/client.ts";
import { liveFleet } from "../daemon/live.ts";
import { useSession } from "../daemon/session.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { PlanGraph } from "./plan-graph.tsx";
import { progressOf, titleOfPlan } from "./plan-words.ts";

/** `reference` is any run of the plan. */
export function PlanPage({ reference }: { reference: string }): ReactNode {
  const { fleet } = useSession();
  const reply = useQuery({
    queryKey: ["plan", reference],
    queryFn: ({ signal }) => readRelatives(reference, signal),
    enabled: fleet !== null,
  });
  // The fleet drops its oldest closed runs, and the graph must not lose them.
  const seen = useRef(new Map<string, Run>()).current;
  for (const run of reply.data ?? []) if (!seen.has(run.id)) seen.set(run.id, run);
  for (const run of fleet?.runs ?? []) seen.set(run.id, run);
  const id = reply.data?.[0]?.id;
  const plan = plansOf([...seen.values()]).find(({ steps }) =>
    steps.some(({ run }) => isTryOf(run, id, seen)),
  );
  return (
    <Page title={plan ? `Plan: ${titleOfPlan(plan)}` : "Plan"} lead={plan && progressOf(plan)}>
      <Loaded reply={reply} what="the plan">
        {() =>
          plan ? (
            <PlanGraph steps={plan.steps} />
          ) : (
            <Empty title="This run is in no plan">
              <Link href={`/runs/${id}`}>It</Link> waits on no other run, and no recent run waits on it.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

/** The run first, then those with its plan's tag, and all that they wait on. The fleet lists only the latest closed runs. */
async function readRelatives(reference: string, signal: AbortSignal): Promise<Run[]> {
  const run = await client.call("getRun", { id: reference, signal });
  const runs = new Map([[run.id, run]]);
  const tag = planTagOf(run);
  if (tag !== null) {
    let cursor: string | undefined;
    do {
      const page = await client.call("listRuns", { query: { tag, cursor }, signal });
      for (const each of page.runs) runs.set(each.id, each);
      cursor = page.next_cursor ?? undefined;
    } while (cursor !== undefined);
  }
  const listed = new Map(liveFleet.getSnapshot().fleet?.runs.map((each) => [each.id, each]));
  for (const { after } of runs.values()) {
    for (const id of after.filter((each) => !runs.has(each)))
      runs.set(id, listed.get(id) ?? (await client.call("getRun", { id, signal })));
  }
  return [...runs.values()];
}

function isTryOf(run: Run, id: string | undefined, runs: Map<string, Run>): boolean {
  const earlier = runs.get(run.retried_from ?? "");
  return run.id === id || (earlier !== undefined && isTryOf(earlier, id, runs));
}
