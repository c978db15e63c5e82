import { lastTickOf, nextTickOf, taskOf } from "@warden/presentation";
import type { Schedule } from "@warden/protocol";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { client } from "../daemon/client.ts";
import { useReply } from "../daemon/queries.ts";
import { ActionButton, Controls } from "../ui/controls.tsx";
import { Card, Fields, Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

export function SchedulesView(): ReactNode {
  return (
    <Page title="Schedules">
      <Loaded reply={useReply("listSchedules")} what="the schedules">
        {({ schedules }) =>
          schedules.length === 0 ? (
            <Empty title="No schedules yet">
              Add one with <code>warden schedule add nightly --cron "0 3 * * *" "your task"</code>.
            </Empty>
          ) : (
            <div className="cards">
              {schedules.map((schedule) => (
                <ScheduleCard key={schedule.name} schedule={schedule} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

function ScheduleCard({ schedule }: { schedule: Schedule }): ReactNode {
  const { name: id, cron, tz, run, paused, last, last_run } = schedule;

  async function toggle(): Promise<string> {
    await client.call(paused ? "resumeSchedule" : "pauseSchedule", { id });
    return `${id} ${paused ? "fires again from its next tick" : "is paused"}`;
  }

  const controls = (
    <Controls>
      <ActionButton act={toggle}>{paused ? "Resume" : "Pause"}</ActionButton>
      <ActionButton act={async () => `dispatched ${(await client.call("fireSchedule", { id })).id}`}>
        Run now
      </ActionButton>
    </Controls>
  );
  return (
    <Card title={id} aside={controls}>
      <Fields
        fields={[
          ["when", `${cron ?? "once"} (${tz})`],
          ["next", nextTickOf(schedule), paused ? "yellow" : undefined],
          ["task", taskOf(run)],
          ["agent", run.agent],
          run.project ? ["project", run.project] : ["where", run.repo ?? run.cwd],
          ["last", lastTickOf(schedule), last_run?.state === "failed" ? "red" : undefined],
          ["skipped", last?.skipped ?? null, "yellow"],
        ]}
      />
      {last_run && (
        <div className="links">
          <Link href={`/runs/${last_run.id}`}>Its latest run</Link>
        </div>
      )}
    </Card>
  );
}
