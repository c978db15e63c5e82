import { countOf } from "@warden/base";
import type { ReplyOf } from "@warden/protocol";
import {
  type ReactNode,
  type RefObject,
  useCallback,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { Counts, FileDiff } from "./file-diff.tsx";
import type { Subject } from "./file-lines.tsx";
import { FileList } from "./file-list.tsx";
import { type FilePatch, patchesOf } from "./patches.ts";
import "../styles/review.css";

interface Props {
  diff: ReplyOf<"diff">;
  /** Given if lines can be commented on. */
  subject?: Subject;
  /** What can be done with it. It stays in the window, however long the diff is. */
  children?: ReactNode;
}

/** Each file is as `isOpen` says, but for those in `except`. */
interface Folds {
  isOpen: boolean;
  except: ReadonlySet<string>;
}

const FILES_AT_ONCE = 1000;
/** So many files are added in one go, so that the page answers while a long list is drawn. */
const FILES_A_STEP = 100;
const FILES_WORTH_A_FILTER = 8;

export function DiffView({ diff, subject, children }: Props): ReactNode {
  const all = useMemo(() => patchesOf(diff.files, diff.patch ?? ""), [diff.files, diff.patch]);
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(FILES_AT_ONCE);
  const [isListShown, setListShown] = useState(false);
  const [folds, setFolds] = useState<Folds>({ isOpen: true, except: new Set() });
  const drawnFolds = useDeferredValue(folds);
  const wanted = useDeferredValue(filter).trim().toLowerCase();
  const matching = useMemo(
    () => all.filter(({ path }) => path.toLowerCase().includes(wanted)),
    [all, wanted],
  );
  const files = useInSteps(matching, limit);
  const bar = useBarHeight();

  const toggle = useCallback(
    (path: string): void => setFolds((now) => withFile(now, path, !isOpenIn(now, path))),
    [],
  );
  const goTo = useCallback((path: string): void => {
    setFolds((now) => withFile(now, path, true));
    setListShown(false);
    const section = document.getElementById(idOf(path));
    section?.scrollIntoView();
    section?.querySelector("button")?.focus({ preventScroll: true });
  }, []);
  const sum = (side: "added" | "deleted"): number =>
    diff.files.reduce((total, file) => total + (file[side] ?? 0), 0);

  return (
    <div className="review">
      <div className="review-bar" ref={bar}>
        <div className="buttons">
          <span className="review-size">
            {countOf(diff.files.length, "file")} <Counts added={sum("added")} deleted={sum("deleted")} />
          </span>
          <button
            type="button"
            className="list-toggle"
            aria-expanded={isListShown}
            onClick={() => setListShown(!isListShown)}
          >
            Files
          </button>
          <button
            type="button"
            aria-keyshortcuts="z"
            onClick={() => setFolds({ isOpen: !folds.isOpen, except: new Set() })}
          >
            {folds.isOpen ? "Fold all" : "Unfold all"}
          </button>
        </div>
        {children}
      </div>
      <div className="review-body">
        <nav className="file-list" aria-label="Files" data-shown={isListShown}>
          {all.length >= FILES_WORTH_A_FILTER && (
            <input
              aria-label="Filter the files"
              placeholder="Filter the files"
              value={filter}
              onChange={({ target }) => setFilter(target.value)}
            />
          )}
          <FileList files={files} changeId={subject?.changeId} onChoose={goTo} />
        </nav>
        <div className="diffs">
          {diff.truncated && (
            <p className="callout yellow">
              This diff is too large to show whole. <code>warden diff {diff.id}</code> has all of it.
            </p>
          )}
          {all.length === 0 && <p className="empty">No file differs from its base.</p>}
          {matching.length < all.length && (
            <p className="callout yellow">
              The filter hides {countOf(all.length - matching.length, "file")}.{" "}
              <button type="button" className="link" onClick={() => setFilter("")}>
                Show all
              </button>
            </p>
          )}
          {files.map((file) => (
            <FileDiff
              key={file.path}
              id={idOf(file.path)}
              file={file}
              isOpen={isOpenIn(drawnFolds, file.path)}
              subject={subject}
              onToggle={toggle}
            />
          ))}
          {matching.length > limit && (
            <button type="button" onClick={() => setLimit(limit + FILES_AT_ONCE)}>
              Show more: {countOf(matching.length - limit, "file")} left
            </button>
          )}
        </div>
      </div>
    </div>
  );
}

function useInSteps(files: FilePatch[], limit: number): FilePatch[] {
  const [count, setCount] = useState(FILES_A_STEP);
  const total = Math.min(files.length, limit);
  useEffect(() => {
    if (count >= total + FILES_A_STEP) setCount(Math.max(total, FILES_A_STEP));
    if (count >= total) return;
    const frame = requestAnimationFrame(() => setCount(count + FILES_A_STEP));
    return () => cancelAnimationFrame(frame);
  }, [count, total]);
  return useMemo(() => files.slice(0, Math.min(count, limit)), [files, count, limit]);
}

/** The files' headings stick below the bar, whose height depends on how its buttons wrap. */
function useBarHeight(): RefObject<HTMLDivElement | null> {
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = bar.current as HTMLDivElement;
    const observer = new ResizeObserver(() =>
      element.parentElement?.style.setProperty("--bar", `${element.offsetHeight}px`),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return bar;
}

function isOpenIn({ isOpen, except }: Folds, path: string): boolean {
  return isOpen !== except.has(path);
}

function withFile(folds: Folds, path: string, isOpen: boolean): Folds {
  const except = new Set(folds.except);
  if (isOpen === folds.isOpen) except.delete(path);
  else except.add(path);
  return { ...folds, except };
}

function idOf(path: string): string {
  return `file-${encodeURIComponent(path)}`;
}
