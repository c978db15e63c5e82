import { countOf, visibleText } from "@warden/base";
import {
  Fragment,
  type KeyboardEvent,
  memo,
  type ReactNode,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { keyOf, type Place, saveComment, useComments } from "./comments.ts";
import { LineComment } from "./line-comment.tsx";
import { type DiffLine, linesOf } from "./lines.ts";
import type { FilePatch } from "./patches.ts";
import type { Token } from "./syntax.ts";

/** What comments are made on. */
export interface Subject {
  changeId: string;
  head: string | null;
}

export const LINES_AT_ONCE = 400;
const SIGNS = { add: "+", del: "-", normal: " ", remark: "" };

export function FileLines({ file, subject }: { file: FilePatch; subject?: Subject }): ReactNode {
  const { path, patch } = file;
  const table = useRef<HTMLTableElement>(null);
  const [limit, setLimit] = useState(LINES_AT_ONCE);
  const [editing, setEditing] = useState<DiffLine | null>(null);
  const lines = useMemo(() => linesOf(patch), [patch]);
  const shown = useMemo(() => lines.slice(0, limit), [lines, limit]);
  const colours = useColours(path, shown);
  const comments = useComments(subject?.changeId).filter((comment) => comment.path === path);
  const texts = new Map(comments.map((comment) => [keyOf(comment), comment.text]));
  const first = shown.find(({ kind }) => kind !== "remark");

  if (patch === "") return <p className="diff-note">Not shown, since the diff is too large.</p>;
  if (lines.length === 0) return <p className="diff-note">Renamed, with the same content.</p>;

  function commentUnder(line: DiffLine, row: number): ReactNode {
    if (!subject || (texts.size === 0 && line !== editing)) return null;
    const place = placeOf(path, line);
    const text = texts.get(keyOf(place));
    if (text === undefined && line !== editing) return null;
    return (
      <tr>
        <td colSpan={2}>
          <LineComment
            label={`Your comment on ${nameOf(line)}`}
            text={text ?? ""}
            isEditing={line === editing}
            onText={(typed) => saveComment(subject.changeId, { ...place, head: subject.head, text: typed })}
            onEdit={() => setEditing(line)}
            onDone={() => {
              setEditing(null);
              table.current?.querySelector<HTMLElement>(`[data-row="${row}"]`)?.focus();
            }}
          />
        </td>
      </tr>
    );
  }

  return (
    <>
      <table ref={table}>
        <tbody>
          {shown.map((line, row) => (
            <Fragment key={row}>
              <Row
                line={line}
                row={row}
                tokens={colours?.get(line)}
                isTabStop={line === first}
                onComment={subject && setEditing}
              />
              {commentUnder(line, row)}
            </Fragment>
          ))}
        </tbody>
      </table>
      {lines.length > limit && (
        <button type="button" onClick={() => setLimit(limit * 2)}>
          Show more: {countOf(lines.length - limit, "line")} left
        </button>
      )}
    </>
  );
}

interface RowProps {
  line: DiffLine;
  row: number;
  tokens?: Token[];
  /** Tab stops once in a file, and the arrow keys go from line to line. */
  isTabStop: boolean;
  onComment?(line: DiffLine): void;
}

const Row = memo(function Row({ line, row, tokens, isTabStop, onComment }: RowProps): ReactNode {
  const { kind, before, after, text } = line;
  const numbers = (
    <>
      <span>{before}</span>
      <span>{after}</span>
    </>
  );
  return (
    <tr className={kind}>
      <td className="gutter">
        {onComment && kind !== "remark" ? (
          <button
            type="button"
            data-row={row}
            tabIndex={isTabStop ? 0 : -1}
            aria-label={`Comment on ${nameOf(line)}`}
            onClick={() => onComment(line)}
            onKeyDown={moveByArrow}
          >
            {numbers}
          </button>
        ) : (
          <div>{numbers}</div>
        )}
      </td>
      <td className="code">
        <span className="sign">{SIGNS[kind]}</span>
        {tokens?.map(({ text, className }, index) => (
          <span key={index} className={className}>
            {visibleText(text)}
          </span>
        )) ?? visibleText(text)}
      </td>
    </tr>
  );
});

/** The grammars are large, so they are fetched with the first diff. Until then, or if that fails, the code is plain. */
function useColours(path: string, lines: DiffLine[]): Map<DiffLine, Token[]> | undefined {
  const [colours, setColours] = useState<Map<DiffLine, Token[]>>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    import("./syntax.ts").then(
      ({ coloursOf }) => {
        // Each file gets a task of its own, so that keys and taps are answered between them.
        if (isWanted) timer = setTimeout(() => setColours(coloursOf(path, lines)));
      },
      () => {},
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [path, lines]);
  return colours;
}

function moveByArrow(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const gutters = [
    ...(event.currentTarget.closest("table")?.querySelectorAll<HTMLElement>("[data-row]") ?? []),
  ];
  const next = gutters[gutters.indexOf(event.currentTarget) + (event.key === "ArrowDown" ? 1 : -1)];
  if (next) event.preventDefault();
  next?.focus();
}

function placeOf(path: string, { before, after, text }: DiffLine): Place {
  return { path, side: after === undefined ? "old" : "new", line: after ?? before ?? 0, code: text };
}

function nameOf({ before, after }: DiffLine): string {
  return after === undefined ? `deleted line ${before}` : `line ${after}`;
}
