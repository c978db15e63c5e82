import type { Field } from "@warden/presentation";
import { Keyboard } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { useSession } from "../daemon/session.tsx";
import { Fields } from "../ui/page.tsx";
import { viewsFor } from "./views.ts";

/** Each of these presses the control that names it in `aria-keyshortcuts`, so it does only what the page offers. */
const CONTROL_KEYS: [key: string, does: string][] = [
  ["r", "Review the next ready change"],
  ["d", "Review the change in this row"],
  ["l", "Land"],
  ["m", "Merge"],
  ["p", "Open a pull request"],
  ["f", "Continue, with a follow-up"],
  ["x", "Discard"],
  ["s", "Send your comments"],
  ["z", "Fold or unfold all files"],
];

/** No key changes a run before a dialog has asked, so one that is pressed by mistake does no harm. */
export function Shortcuts(): ReactNode {
  const { me } = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  const views = viewsFor(me);
  const numbered = views.filter(({ key }) => key === undefined);
  const keys: [key: string, does: string, act: () => void][] = [
    ["j", "The next row, or file", () => moveFocus(1)],
    ["k", "The one before", () => moveFocus(-1)],
    ["/", "Search the history", search],
    ...views.map((view): (typeof keys)[number] => [
      view.key ?? `${numbered.indexOf(view) + 1}`,
      view.label,
      () => navigate(view.path),
    ]),
    ["?", "These keys", () => dialog.current?.showModal()],
  ];
  if (!me.read_only) keys.unshift(["n", "New run", () => navigate("/new")]);

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const isBusy = (event.target as Element).closest(
        "input:not([type=checkbox]), textarea, select, dialog[open]",
      );
      const control = event.repeat ? undefined : controlFor(event.key);
      const act = control ? () => control.click() : keys.find(([key]) => key === event.key)?.[2];
      if (!act || isBusy || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <>
      <button
        type="button"
        className="quiet keys"
        aria-label="Keys"
        title="Keys (?)"
        onClick={() => dialog.current?.showModal()}
      >
        <Keyboard />
      </button>
      <dialog ref={dialog} aria-label="Keys">
        <h2>Keys</h2>
        <Fields
          fields={[
            ...keys.map(([key, does]): Field => [key, does]),
            ...(me.kind === "visitor" ? [] : CONTROL_KEYS),
            ["Ctrl-Enter", "Submit from a text box"],
          ]}
        />
        <div className="buttons">
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
      </dialog>
    </>
  );
}

/** A control in a row takes its key only while the focus is in that row. */
function controlFor(key: string): HTMLElement | undefined {
  return [...document.querySelectorAll<HTMLElement>("main [aria-keyshortcuts]")].find(
    (control) =>
      control.getAttribute("aria-keyshortcuts") === key &&
      (control.closest("li")?.contains(document.activeElement) ?? true),
  );
}

function moveFocus(step: number): void {
  const rows = [
    ...document.querySelectorAll<HTMLElement>(".run-row, .change-link, .plan-link, .step, .diff-head"),
  ];
  const index = rows.findIndex((row) => row.closest("li, .diff")?.contains(document.activeElement));
  const row = rows[Math.max(0, index + step)];
  row?.closest(".diff")?.scrollIntoView();
  row?.focus();
}

function search(): void {
  if (location.pathname !== "/history") navigate("/history");
  requestAnimationFrame(() => document.querySelector<HTMLElement>("input[type=search]")?.focus());
}
