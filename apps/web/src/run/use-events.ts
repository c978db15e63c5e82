import { readEvents } from "@warden/client/portable";
import type { Run, RunEvent } from "@warden/protocol";
import { startTransition, useCallback, useState } from "react";
import { client } from "../daemon/client.ts";
import { type Following, useFollow } from "../daemon/use-follow.ts";

const BATCH_MS = 50;

export function useEvents(run: Run): Following & { events: RunEvent[] } {
  const { id } = run;
  const [received] = useState<RunEvent[]>([]);
  const [events, setEvents] = useState<RunEvent[]>([]);

  const read = useCallback(
    async (signal: AbortSignal) => {
      let isDue = false;
      function show(): void {
        isDue = false;
        // As a transition, a long transcript is drawn in slices, between which the page answers.
        startTransition(() => setEvents([...received]));
      }
      for await (const event of readEvents(client, id, {
        follow: true,
        after: received.at(-1)?.seq,
        signal,
      })) {
        if (signal.aborted) break;
        received.push(event);
        if (!isDue) setTimeout(show, BATCH_MS);
        isDue = true;
      }
      show();
    },
    [id, received],
  );
  return { events, ...useFollow(run, read) };
}
