import { plainLine } from "@warden/base";
import { describeEvent } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import type { ReactNode } from "react";
import { Loading, ReadProblem } from "../ui/states.tsx";
import { useParameter } from "../ui/use-browser.ts";
import { textOf } from "./entries.ts";
import { useEvents } from "./use-events.ts";

const PAGE_SIZE = 200;

/** `at` in the URL picks an event, and with it the page. */
export function EventsTab({ run }: { run: Run }): ReactNode {
  const { events, error } = useEvents(run);
  const [at, setAt] = useParameter("at");
  const start =
    Math.floor((Math.max(1, Math.min(Number(at) || 1, events.length)) - 1) / PAGE_SIZE) * PAGE_SIZE;

  return (
    <>
      <ReadProblem error={error} />
      {events.length === 0 && !error && <Loading what="the events" />}
      <ol className="events">
        {events.slice(start, start + PAGE_SIZE).map((event) => {
          const { seq, time, type, data } = event;
          const { gist, rest } = describeEvent(event);
          const isPicked = seq === Number(at);
          return (
            <li key={seq} aria-current={isPicked} ref={isPicked ? reveal : undefined}>
              <button type="button" className="quiet" onClick={() => setAt(`${seq}`)}>
                #{seq}
              </button>
              <time dateTime={time}>{new Date(time).toLocaleTimeString()}</time>
              <strong>{plainLine(type)}</strong>
              {isPicked ? (
                <pre>{textOf(data)}</pre>
              ) : (
                <p>
                  {gist} <span className="remark">{rest}</span>
                </p>
              )}
            </li>
          );
        })}
      </ol>
      <div className="buttons">
        {start > 0 && (
          <button type="button" onClick={() => setAt(`${start}`)}>
            Earlier events
          </button>
        )}
        {events.length > start + PAGE_SIZE && (
          <button type="button" onClick={() => setAt(`${start + PAGE_SIZE + 1}`)}>
            Later events
          </button>
        )}
      </div>
    </>
  );
}

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}
