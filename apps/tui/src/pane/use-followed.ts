import { setTimeout as sleep } from "node:timers/promises";
import { toWardenError } from "@warden/base";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { State } from "../model/state.ts";
import { span } from "../text/line.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { type Following, remark } from "./source.ts";

export interface Followed {
  /** Names the text. One that was read under another name is never shown in its place. */
  subject: string;
  /** What the text is called, such as `diff`. */
  view: string;
  /** The text is read afresh whenever one of these two differs. */
  versions: [unknown, unknown];
  follow: Follow | null;
}

type Follow = (following: Pick<Following, "signal" | "show">) => Promise<void>;

/** A held arrow key passes over runs without opening a stream for each. */
const SETTLE_MS = 40;
const FRAME_MS = 100;
const RETRY_MS = 2000;
const ERROR_LEAD = [span("✗ ", "red")];

/** A text that is kept up to date. It stands still while the operator has scrolled away. */
export function useFollowed(
  { scroll, live }: State,
  { subject, view, versions, follow }: Followed,
): Paragraph[] {
  const [loaded, setLoaded] = useState({ subject: "", paragraphs: [] as Paragraph[] });
  // A stream ends with its daemon.
  const era = live.problem ? null : subject;
  const start = useEffectEvent((signal: AbortSignal) => {
    if (follow) void keepFollowing(follow, signal, (paragraphs) => setLoaded({ subject, paragraphs }));
  });
  useEffect(() => {
    const leaving = new AbortController();
    if (era !== null) start(leaving.signal);
    return () => leaving.abort();
  }, [era, ...versions]);

  const held = useRef(loaded);
  if (scroll === 0 || held.current.subject !== subject) held.current = loaded;
  if (held.current.subject === subject) return held.current.paragraphs;
  return live.problem ? remark(`The ${view} cannot be read now.`) : [];
}

async function keepFollowing(
  follow: Follow,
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
      return await follow({ signal, show });
    } catch (error) {
      if (signal.aborted) return;
      const { message, nextStep } = toWardenError(error);
      const sofar = latest().filter(({ lead }) => lead !== ERROR_LEAD);
      show(() => [...sofar, { lead: ERROR_LEAD, text: `${message}\nnext step: ${nextStep}`, style: "red" }]);
    }
  }
}
