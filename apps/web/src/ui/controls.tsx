import { type FormEvent, type KeyboardEvent, type ReactNode, useId, useRef } from "react";
import { useAction } from "../daemon/queries.ts";
import { useSession } from "../daemon/session.tsx";
import { steady } from "./steady.ts";
import { toast, toastProblem } from "./toasts.tsx";

/**
 * Every button that changes something is inside one: absent for a reader, and disabled while it cannot work. A text box
 * belongs outside, since one that is disabled loses the focus.
 */
export function Controls({
  className = "buttons",
  children,
}: {
  className?: string;
  children: ReactNode;
}): ReactNode {
  const { me, problem } = useSession();
  if (me.read_only) return null;
  return (
    <fieldset className={className} disabled={problem !== null}>
      {children}
    </fieldset>
  );
}

interface ActionProps {
  /** Gives what to tell the operator. */
  act(): Promise<string>;
  kind?: "primary" | "danger";
  /** Asked first. */
  confirm?: { question: string; consequence: string };
  children: string;
}

export function ActionButton({ act, kind, confirm, children }: ActionProps): ReactNode {
  const { mutate, isPending } = useAction(() => act().then(toast, toastProblem));
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  function press(): void {
    if (isPending) return;
    if (confirm) dialog.current?.showModal();
    else mutate();
  }

  function agree(): void {
    dialog.current?.close();
    mutate();
  }

  return (
    <>
      <button
        key={children}
        ref={confirm ? undefined : steady}
        type="button"
        className={kind}
        aria-busy={isPending}
        onClick={press}
      >
        {children}
      </button>
      {confirm && (
        <dialog ref={dialog} aria-labelledby={titleId}>
          <h2 id={titleId}>{confirm.question}</h2>
          <p>{confirm.consequence}</p>
          <div className="buttons">
            <button type="button" onClick={() => dialog.current?.close()}>
              Go back
            </button>
            <button type="button" ref={steady} className={kind ?? "primary"} onClick={agree}>
              {children}
            </button>
          </div>
        </dialog>
      )}
    </>
  );
}

/** Gives the form's values to `submit`, in place of loading a page. */
export function onSubmit(
  submit: (values: Record<string, string>) => void,
): (event: FormEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
  };
}

export function submitOnCtrlEnter({
  key,
  ctrlKey,
  metaKey,
  currentTarget,
}: KeyboardEvent<HTMLTextAreaElement>): void {
  if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
}

interface ChoiceProps {
  label: string;
  name?: string;
  value?: string;
  /** The text of the empty choice, if there is one. */
  none?: string;
  options: readonly string[];
  /** What to show for an option, where that is not its value. */
  words?: Record<string, string>;
  onChange?(value: string): void;
}

export function Choice({ label, none, options, words, onChange, ...select }: ChoiceProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select} onChange={({ target }) => onChange?.(target.value)}>
        {none && <option value="">{none}</option>}
        {options.map((option) => (
          <option key={option} value={option}>
            {words && Object.hasOwn(words, option) ? words[option] : option}
          </option>
        ))}
      </select>
    </div>
  );
}
