import { type ReactNode, useLayoutEffect, useRef } from "react";

const NEAR_END_PX = 40;

/** Stays at its end as it grows, unless the reader has scrolled away from there. */
export function Scroller({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const box = useRef<HTMLElement>(null);
  const lastHeight = useRef(0);

  useLayoutEffect(() => {
    if (!box.current) return;
    const { scrollTop, clientHeight, scrollHeight } = box.current;
    const isUnfolded = box.current.querySelector("details[open]:focus-within");
    if (!isUnfolded && lastHeight.current - scrollTop - clientHeight < NEAR_END_PX)
      box.current.scrollTop = scrollHeight;
    lastHeight.current = scrollHeight;
  });

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls what has the focus
    <section ref={box} className="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
