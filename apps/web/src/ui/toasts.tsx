import { X } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { Problem, Words } from "./states.tsx";

const SHOWN_MS = 6000;

let current: { text?: string; error?: unknown } | null = null;
let listener = (): void => {};

export function toast(text: string): void {
  const shown = { text };
  show(shown);
  setTimeout(() => current === shown && show(null), SHOWN_MS);
}

/** It stays until it is dismissed, or something else is done. */
export function toastProblem(error: unknown): void {
  show({ error });
}

export function Toast(): ReactNode {
  const shown = useSyncExternalStore(subscribe, () => current);
  return (
    <div className="toast" role="status">
      {shown?.text && (
        <div className="callout">
          <Words>{shown.text}</Words>
        </div>
      )}
      <Problem error={shown?.error} />
      {shown && (
        <button type="button" className="quiet" aria-label="Dismiss" onClick={() => show(null)}>
          <X />
        </button>
      )}
    </div>
  );
}

function show(next: typeof current): void {
  current = next;
  listener();
}

function subscribe(onChange: () => void): () => void {
  listener = onChange;
  return () => {};
}
