import { type ChangeEvent, useCallback, useState } from "react";

type TextBox = HTMLInputElement | HTMLTextAreaElement;

interface Draft {
  text: string;
  /** Takes out what has been sent. Whatever was typed meanwhile stays. */
  remove(sent: string): void;
  /** The props of its text box. */
  box: {
    value: string;
    onChange(event: ChangeEvent<TextBox>): void;
    ref(box: TextBox | null): () => void;
  };
}

const PREFIX = "draft:";
/** Someone who has typed nothing for this long has noticed that the text box is gone. */
const TYPING_PAUSE_MS = 2000;

/** The draft whose box went away while it had the focus. */
let orphaned: string | null = null;

/** Text that outlives its box and a reload of this tab. `name` must not change while the box is shown. */
export function useDraft(name: string): Draft {
  const [text, setText] = useState(() => withStorage((storage) => storage.getItem(PREFIX + name)) ?? "");
  const ref = useCallback(
    (box: TextBox | null) => {
      if (orphaned === name && document.activeElement === document.body) box?.focus({ preventScroll: true });
      return () => {
        if (document.activeElement === box) holdShortcuts(name);
      };
    },
    [name],
  );

  function keep(next: string): void {
    setText(next);
    withStorage((storage) =>
      next ? storage.setItem(PREFIX + name, next) : storage.removeItem(PREFIX + name),
    );
  }

  function remove(sent: string): void {
    const now = withStorage((storage) => storage.getItem(PREFIX + name)) ?? sent;
    keep(now.startsWith(sent) ? now.slice(sent.length) : now);
  }

  return { text, remove, box: { value: text, onChange: ({ target }) => keep(target.value), ref } };
}

export function forgetDrafts(): void {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  });
}

/** The rest of a sentence must not act as shortcuts. */
function holdShortcuts(name: string): void {
  orphaned = name;
  const release = new AbortController();
  const options = { capture: true, signal: release.signal };
  let typedAt = performance.now();
  function end(): void {
    if (orphaned === name) orphaned = null;
    release.abort();
  }
  function onKey(event: KeyboardEvent): void {
    if (event.key === "Escape" || event.timeStamp - typedAt > TYPING_PAUSE_MS) end();
    else event.stopImmediatePropagation();
    typedAt = event.timeStamp;
  }
  addEventListener("keydown", onKey, options);
  addEventListener("pointerdown", end, options);
  addEventListener("focusin", end, options);
}

/** A browser may refuse storage, or have none left. The draft then lasts as long as its box. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
