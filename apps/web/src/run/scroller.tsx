import { ArrowDown } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";

const NEAR_END_PX = 40;

interface Props {
  label: string;
  /** The reader has scrolled away from the end. The owner must then take nothing out, or the text would slide. */
  isAway: boolean;
  setAway(isAway: boolean): void;
  children: ReactNode;
}

/** Stays at its end as it grows, unless the reader has scrolled away from there. */
export function Scroller({ label, isAway, setAway, children }: Props): ReactNode {
  const box = useRef<HTMLElement>(null);
  const lastTop = useRef(0);

  useLayoutEffect(() => {
    const element = box.current;
    if (!element || isAway) return;
    // The reader may have scrolled so recently that no event has told of it yet.
    const hasLeft =
      element.scrollTop < lastTop.current - 1 || element.querySelector("details[open]:focus-within");
    if (hasLeft && !isAtEnd(element)) setAway(true);
    else element.scrollTop = element.scrollHeight;
    lastTop.current = element.scrollTop;
  });

  function onScroll(element: HTMLElement): void {
    if (isAtEnd(element)) setAway(false);
    else if (element.scrollTop < lastTop.current - 1) setAway(true);
    lastTop.current = element.scrollTop;
  }

  return (
    <div className="scroller-frame">
      <section
        ref={box}
        className="scroller"
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls what has the focus
        tabIndex={0}
        onScroll={({ currentTarget }) => onScroll(currentTarget)}
      >
        {children}
      </section>
      {isAway && (
        <button
          type="button"
          onClick={() => {
            box.current?.focus({ preventScroll: true });
            setAway(false);
          }}
        >
          <ArrowDown />
          Go to the end
        </button>
      )}
    </div>
  );
}

function isAtEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): boolean {
  return scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
}
