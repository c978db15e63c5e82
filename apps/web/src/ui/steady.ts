/** A person who has decided to tap needs about this long to notice that the page has changed. */
const SETTLING_MS = 700;

interface Place {
  x: number;
  inWindow: number;
  inPage: number;
  pageHeight: number;
}

const places = new Map<HTMLElement, Place>();
const settling = new Map<HTMLElement, ReturnType<typeof setTimeout>>();
let stopWatching = (): void => {};
let isDue = false;

/**
 * The `ref` of a button that acts at one tap. The button ignores taps for a moment after it has appeared or moved, since
 * those were aimed at what stood there before. Give it a `key` that names what it acts on, so that it appears anew when
 * that changes. Keys work at once, since the focus goes with the button.
 */
export function steady(button: HTMLElement | null): (() => void) | undefined {
  return button ? track(button) : undefined;
}

function track(button: HTMLElement): () => void {
  if (places.size === 0) stopWatching = watchLayout();
  places.set(button, { x: Number.NaN, inWindow: 0, inPage: 0, pageHeight: 0 });
  unsettle(button);
  lookSoon();

  function onClick(event: MouseEvent): void {
    look();
    if (event.detail === 0) return;
    if (settling.has(button)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      // Some browsers count the second tap of a double tap as a first.
      unsettle(button);
    }
  }
  button.addEventListener("click", onClick);
  return () => {
    button.removeEventListener("click", onClick);
    settle(button);
    places.delete(button);
    if (places.size === 0) stopWatching();
  };
}

function watchLayout(): () => void {
  const changes = new MutationObserver(lookSoon);
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["open"],
  });
  const resizes = new ResizeObserver(lookSoon);
  resizes.observe(document.body);
  addEventListener("scroll", lookSoon);
  return () => {
    changes.disconnect();
    resizes.disconnect();
    removeEventListener("scroll", lookSoon);
  };
}

function lookSoon(): void {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    look();
  });
}

function look(): void {
  const pageHeight = document.documentElement.scrollHeight;
  const moved: HTMLElement[] = [];
  for (const [button, before] of places) {
    const { x, y } = button.getBoundingClientRect();
    const now = { x, inWindow: y, inPage: y + scrollY, pageHeight };
    places.set(button, now);
    if (hasMoved(before, now)) moved.push(button);
  }
  moved.forEach(unsettle);
}

/** The reader's own scrolling is no move. A page that gets shorter scrolls by itself, and that is one. */
function hasMoved(before: Place, now: Place): boolean {
  const differs = (name: keyof Place): boolean => !(Math.abs(now[name] - before[name]) < 4);
  return differs("x") || (differs("inWindow") && (differs("inPage") || now.pageHeight < before.pageHeight));
}

function unsettle(button: HTMLElement): void {
  clearTimeout(settling.get(button));
  settling.set(button, setTimeout(settle, SETTLING_MS, button));
  button.ariaDisabled = "true";
}

function settle(button: HTMLElement): void {
  clearTimeout(settling.get(button));
  settling.delete(button);
  button.ariaDisabled = null;
}
