import { visibleText } from "@warden/base";
import { memo, type ReactNode, useEffect, useRef, useState } from "react";
import { FileLines, LINES_AT_ONCE, type Subject } from "./file-lines.tsx";
import type { FilePatch } from "./patches.ts";

interface Props {
  id: string;
  file: FilePatch;
  isOpen: boolean;
  subject?: Subject;
  onToggle(path: string): void;
}

/** The lines that git writes above a file's first hunk, and that are not drawn. */
const HEADING_LINES = 4;

/** Its lines are drawn once it is scrolled near. Until then it takes about the room that they will. */
export const FileDiff = memo(function FileDiff({ id, file, isOpen, subject, onToggle }: Props): ReactNode {
  const section = useRef<HTMLDivElement>(null);
  const [isReached, setReached] = useState(false);
  useEffect(() => {
    if (isOpen && section.current) return whenNear(section.current, () => setReached(true));
  }, [isOpen]);
  const { path, renamed_from, patch } = file;
  const rows = isOpen ? Math.max(1, patch.split("\n", LINES_AT_ONCE).length - HEADING_LINES) : 0;

  function toggle(): void {
    // Its heading may be stuck to the top of the window, far below where the folded file will be.
    if (isOpen && (section.current?.getBoundingClientRect().top ?? 0) < 0) section.current?.scrollIntoView();
    onToggle(path);
  }

  return (
    <div id={id} ref={section} className="diff" style={{ "--rows": rows } as object}>
      <h2>
        <button type="button" className="diff-head" aria-expanded={isOpen} onClick={toggle}>
          <code>{visibleText(renamed_from ? `${renamed_from} → ${path}` : path)}</code>
          {/\nold mode /.test(patch) && <span className="pill yellow">mode</span>}
          {patch.startsWith("Submodule ") && <span className="pill yellow">submodule</span>}
          <Counts {...file} />
        </button>
      </h2>
      {isOpen && (isReached ? <FileLines file={file} subject={subject} /> : <div className="unreached" />)}
    </div>
  );
});

export function Counts({ added, deleted }: Pick<FilePatch, "added" | "deleted">): ReactNode {
  if (added === null) return <span className="counts remark">binary</span>;
  return (
    <span className="counts">
      <span className="toned green">+{added}</span> <span className="toned red">−{deleted}</span>
    </span>
  );
}

const waiting = new WeakMap<Element, () => void>();
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) waiting.get(target)?.();
  },
  { rootMargin: "600px" },
);

function whenNear(element: Element, act: () => void): () => void {
  waiting.set(element, act);
  observer.observe(element);
  return () => observer.unobserve(element);
}
