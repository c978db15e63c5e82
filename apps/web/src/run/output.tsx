import { plainText } from "@warden/base";
import { HEADERS, isSettled, type Run } from "@warden/protocol";
import { memo, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { client } from "../daemon/client.ts";
import { useFollow } from "../daemon/use-follow.ts";
import { ReadProblem } from "../ui/states.tsx";
import { useParameter } from "../ui/use-browser.ts";
import { DownloadOutput } from "./download-output.tsx";
import { Scroller } from "./scroller.tsx";
import { KEPT_LINES, openTerminal } from "./terminal.ts";
import { type Block, TextTail } from "./text-tail.ts";

type Write = (chunk: Uint8Array) => Promise<void> | void;

/** Output that is there already arrives within this, and nothing need be said meanwhile. */
const FIRST_BYTES_MS = 800;
const DRAW_MS = 80;

/** Plain text can be read aloud, searched by the browser, and scrolled by touch, and no escape sequence can clear it. */
export function Output({ run }: { run: Run }): ReactNode {
  const [asked, setAs] = useParameter("as");
  const isPlain = asked ? asked === "text" : matchMedia("(pointer: coarse)").matches;
  return (
    <>
      {isPlain ? <PlainOutput run={run} /> : <TerminalOutput run={run} />}
      <div className="links">
        <button type="button" className="link" onClick={() => setAs(isPlain ? "terminal" : "text")}>
          {isPlain ? "Show as a terminal" : "Show as plain text"}
        </button>
        <DownloadOutput id={run.id} />
      </div>
    </>
  );
}

function TerminalOutput({ run }: { run: Run }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [screen, setScreen] = useState<{ write: Write }>();
  useEffect(() => {
    const opened = openTerminal(box.current as HTMLElement);
    setScreen(opened);
    return opened.close;
  }, []);
  return (
    <>
      {useOutput(run, screen?.write)}
      <div className="screen">
        <div ref={box} />
      </div>
    </>
  );
}

function PlainOutput({ run }: { run: Run }): ReactNode {
  const [tail] = useState(() => new TextTail());
  const [write] = useState((): Write => (chunk) => tail.add(chunk));
  const [blocks, setBlocks] = useState<Block[]>([]);
  const [isAway, setAway] = useState(false);
  useEffect(() => {
    if (isAway) return;
    const timer = setInterval(() => setBlocks((shown) => tail.after(shown) ?? shown), DRAW_MS);
    return () => clearInterval(timer);
  }, [tail, isAway]);
  return (
    <>
      {useOutput(run, write, tail.isCut)}
      <Scroller label="Output" isAway={isAway} setAway={setAway}>
        <pre className="blocks">
          {blocks.map(({ number, text }) => (
            <Lines key={number} text={text} />
          ))}
        </pre>
      </Scroller>
    </>
  );
}

const Lines = memo(function Lines({ text }: { text: string }): ReactNode {
  return <span>{plainText(text.replace(/\r+\n?/g, "\n"))}</span>;
});

/** Feeds the run's output to `write`, no faster than that takes it. Gives what there is to say about it. */
function useOutput(run: Run, write: Write | undefined, hasDropped = false): ReactNode {
  const { id } = run;
  const [extent, setExtent] = useState<"none" | "whole" | "end">("none");
  const read = useMemo(() => {
    if (!write) return null;
    let offset: number | undefined;
    let isCut: boolean | undefined;
    return async (signal: AbortSignal): Promise<void> => {
      const reply = await client.open("logs", {
        id,
        query: { follow: true, tail: KEPT_LINES, offset },
        signal,
      });
      offset = Number(reply.header(HEADERS.logOffset));
      isCut ??= offset > 0;
      for await (const chunk of reply.body) {
        if (signal.aborted) return;
        offset += chunk.length;
        setExtent(isCut ? "end" : "whole");
        await write(chunk);
      }
    };
  }, [id, write]);
  const { error, isDone } = useFollow(run, read);
  const [isOverdue, setOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setOverdue(true), FIRST_BYTES_MS);
    return () => clearTimeout(timer);
  }, []);

  if (error) return <ReadProblem error={error} />;
  if (hasDropped) return <p className="remark">Only its end is shown.</p>;
  if (extent === "whole") return null;
  if (extent === "end") return <p className="remark">Only its last {KEPT_LINES} lines are shown.</p>;
  if (!isDone && !isOverdue) return null;
  const waiting = isSettled(run.state)
    ? "Loading the output…"
    : "No output yet. It appears here as it is printed.";
  return <p className="remark">{isDone ? "It printed nothing." : waiting}</p>;
}
