import { setTimeout as sleep } from "node:timers/promises";
import { toWardenError } from "@warden/base";
import type { Client } from "@warden/client";
import { runFields } from "@warden/presentation";
import { isSettled, type Run } from "@warden/protocol";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { State } from "../model/state.ts";
import { span } from "../text/line.ts";
import { fit } from "../text/measure.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { followDiff } from "./diff.ts";
import { followEvents } from "./events.ts";
import { followOutput } from "./output.ts";
import type { Source } from "./source.ts";

const SOURCES = { output: followOutput, events: followEvents, diff: followDiff, details: null };
/** A held arrow key passes over runs without opening a stream for each. */
const SETTLE_MS = 40;
const FRAME_MS = 100;
const RETRY_MS = 2000;
const ERROR_LEAD = [span("✗ ", "red")];

/** What the pane's view has to say of the run. It stands still while the operator has scrolled away. */
export function useContent(client: Client, { view, scroll, live }: State, run: Run): Paragraph[] {
  const subject = `${run.id} ${view}`;
  const [loaded, setLoaded] = useState({ subject: "", paragraphs: [] as Paragraph[] });
  const source = SOURCES[view];
  // A stream ends with its attempt, and with its daemon.
  const era = live.problem ? null : `${subject} ${run.attempt}`;
  // Once the run is over no stream is open, and only its record tells of a verdict or a delivery.
  const lastWord = isSettled(run.state) ? run : null;
  const start = useEffectEvent((signal: AbortSignal) => {
    if (source)
      void keepFollowing(source, client, run, signal, (paragraphs) => setLoaded({ subject, paragraphs }));
  });
  useEffect(() => {
    const leaving = new AbortController();
    if (era !== null) start(leaving.signal);
    return () => leaving.abort();
  }, [era, lastWord]);

  const held = useRef(loaded);
  if (scroll === 0 || held.current.subject !== subject) held.current = loaded;
  if (!source) return details(run);
  if (held.current.subject === subject) return held.current.paragraphs;
  return live.problem ? [{ text: `The ${view} cannot be read now.`, style: "dim" }] : [];
}

async function keepFollowing(
  source: Source,
  client: Client,
  run: Run,
  signal: AbortSignal,
  onText: (paragraphs: Paragraph[]) => void,
): Promise<void> {
  let latest = (): Paragraph[] => [];
  let isFrameDue = false;
  let waitMs = SETTLE_MS;
  function show(read: () => Paragraph[]): void {
    latest = read;
    if (isFrameDue) return;
    isFrameDue = true;
    setTimeout(() => {
      isFrameDue = false;
      waitMs = FRAME_MS;
      if (!signal.aborted) onText(latest());
    }, waitMs);
  }
  for (let pauseMs = SETTLE_MS; !signal.aborted; pauseMs = RETRY_MS) {
    try {
      await sleep(pauseMs, null, { signal });
      return await source({ client, run, signal, show });
    } catch (error) {
      if (signal.aborted) return;
      const { message, nextStep } = toWardenError(error);
      const sofar = latest().filter(({ lead }) => lead !== ERROR_LEAD);
      show(() => [...sofar, { lead: ERROR_LEAD, text: `${message}\nnext step: ${nextStep}`, style: "red" }]);
    }
  }
}

function details(run: Run): Paragraph[] {
  return runFields(run).map(([name, value, style]) => ({
    lead: [span(fit(name, 13), "dim")],
    text: String(value),
    style,
  }));
}
