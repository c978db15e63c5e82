import { abridge, plainLine, plainText } from "@warden/base";
import { lastTickOf, nextTickOf, taskOf, timeUntil } from "@warden/presentation";
import type { Schedule } from "@warden/protocol";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { client } from "../daemon/client.ts";
import { useReply } from "../daemon/queries.ts";
import { ActionButton, Controls } from "../ui/controls.tsx";
import { Card, Fields, Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useTick } from "../ui/use-browser.ts";

const GIST_CHARACTERS = 140;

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
  useTick();
  const { name: id, cron, at, tz, run, paused, next_at, last, last_run } = schedule;
  const isSpent = paused ? at !== null && Date.parse(at) <= Date.now() : next_at === null;
  const task = plainText(taskOf(run));
  const gist = abridge(plainLine(task), GIST_CHARACTERS);

  async function toggle(): Promise<string> {
    const now = await client.call(paused ? "resumeSchedule" : "pauseSchedule", { id });
    if (now.paused) return `${id} is paused`;
    return now.next_at
      ? `${id} fires next in ${timeUntil(now.next_at)}`
      : `${id} has no time left to fire at`;
  }

  const controls = (
    <Controls>
      {!isSpent && <ActionButton act={toggle}>{paused ? "Resume" : "Pause"}</ActionButton>}
      <ActionButton act={async () => `dispatched ${(await client.call("fireSchedule", { id })).id}`}>
        Run now
      </ActionButton>
    </Controls>
  );
  const next = next_at ? `in ${timeUntil(next_at)}, at ${nextTickOf(schedule)}` : "paused";
  return (
    <Card title={id} aside={controls}>
      <Fields
        fields={[
          ["when", `${cron ?? "once"} (${tz})`],
          isSpent ? ["next", "never: its time has passed"] : ["next", next, paused ? "yellow" : undefined],
          ["task", gist],
          ["agent", run.agent],
          run.project ? ["project", run.project] : ["where", run.repo ?? run.cwd],
          ["last", lastTickOf(schedule), last_run?.state === "failed" ? "red" : undefined],
          ["skipped", last?.skipped ?? null, "yellow"],
        ]}
      />
      {gist !== task.trim() && (
        <details>
          <summary>Its whole task</summary>
          <pre>{task}</pre>
        </details>
      )}
      {last_run && (
        <div className="links">
          <Link href={`/runs/${last_run.id}`}>Its latest run</Link>
          <Link href={`/history?schedule=${encodeURIComponent(id)}`}>All its runs</Link>
        </div>
      )}
    </Card>
  );
}
