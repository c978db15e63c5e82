import { plainText } from "@warden/base";
import { limitOf } from "@warden/presentation";
import { isSettled, type Run } from "@warden/protocol";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { Markdown } from "../ui/markdown.tsx";
import { ReadProblem } from "../ui/states.tsx";
import { entriesOf, type TextEntry, type ToolEntry, textOf } from "./entries.ts";
import { Scroller } from "./scroller.tsx";
import { useEvents } from "./use-events.ts";

const SHOWN_AT_ONCE = 300;

export function Transcript({ run }: { run: Run }): ReactNode {
  const { events, error, isDone } = useEvents(run);
  const entries = useMemo(() => entriesOf(events), [events]);
  const [isAway, setAway] = useState(false);
  const [first, setFirst] = useState(0);
  const latestFirst = Math.max(0, entries.length - SHOWN_AT_ONCE);
  if (!isAway && first !== latestFirst) setFirst(latestFirst);
  const isOver = isSettled(run.state);
  // An interactive run's first prompt comes as an event.
  const task = events.some(({ type, data }) => type === "prompt" && data.text === run.prompt)
    ? null
    : run.prompt;

  function showEarlier(button: HTMLElement): void {
    const [scroller, read] = [button.parentElement as HTMLElement, button.nextElementSibling as HTMLElement];
    const before = read.getBoundingClientRect().top;
    flushSync(() => {
      setAway(true);
      setFirst(Math.max(0, first - SHOWN_AT_ONCE));
    });
    scroller.scrollTop += read.getBoundingClientRect().top - before;
  }

  return (
    <>
      <ReadProblem error={error} />
      <Scroller label="Transcript" isAway={isAway} setAway={setAway}>
        {task && <Said kind="operator" seq={0} byline={run.actor} text={plainText(task)} />}
        {first > 0 && (
          <button type="button" onClick={({ currentTarget }) => showEarlier(currentTarget)}>
            Show earlier ({first} more)
          </button>
        )}
        {entries
          .slice(first)
          .map((entry) =>
            entry.kind === "tool" ? (
              <ToolCall key={entry.seq} {...entry} isOver={isOver} />
            ) : (
              <Said key={entry.seq} {...entry} />
            ),
          )}
        {isOver ? (
          !isDone && !error && <p className="said note">Loading the transcript…</p>
        ) : (
          <p className="said note">{activityOf(run)}</p>
        )}
      </Scroller>
    </>
  );
}

function Said({ kind, byline, text }: TextEntry): ReactNode {
  return (
    <div className={`said ${kind}`}>
      {byline && <small>{byline}</small>}
      {kind === "agent" ? <Markdown>{text}</Markdown> : text}
    </div>
  );
}

function ToolCall({
  tool,
  gist,
  input,
  result,
  isDelegated,
  isOver,
}: ToolEntry & { isOver: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      className={isDelegated ? "fold delegated" : "fold"}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <ChevronRight />
        <strong>{tool}</strong>
        <code>{gist}</code>
        {result?.isError && <span className="pill red">failed</span>}
        {!result && <span className="pill dim">{isOver ? "no result" : "pending"}</span>}
      </summary>
      {isOpen && <pre>{textOf(input)}</pre>}
      {isOpen && result && <pre>{result.output || "(no output)"}</pre>}
    </details>
  );
}

function activityOf(run: Run): string {
  if (run.state !== "running") return `${run.state}…`;
  if (run.activity === "rate_limited") return `rate limited; ${limitOf(run) ?? "it goes on by itself"}`;
  if (run.activity === "needs_input") return "waiting for an answer";
  if (run.activity === "idle") return "waiting for a message";
  return run.activity === "working" ? "working…" : "what it is doing is not known";
}
