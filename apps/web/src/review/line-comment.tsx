import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";

interface Props {
  label: string;
  text: string;
  isEditing: boolean;
  onText(text: string): void;
  onEdit(): void;
  onDone(): void;
}

export function LineComment({ label, text, isEditing, onText, onEdit, onDone }: Props): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!isEditing) return;
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, [isEditing]);

  function onKeyDown({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (key === "Escape" || (key === "Enter" && (ctrlKey || metaKey))) onDone();
  }

  function remove(): void {
    onText("");
    onDone();
  }

  return (
    <div className="line-comment">
      {isEditing ? (
        <textarea
          ref={box}
          aria-label={label}
          placeholder="What should change here?"
          rows={3}
          value={text}
          onChange={({ target }) => onText(target.value)}
          onKeyDown={onKeyDown}
        />
      ) : (
        <p>{text}</p>
      )}
      <div className="buttons">
        <span className="remark">Not sent yet</span>
        <button type="button" onClick={remove}>
          Delete
        </button>
        <button
          type="button"
          className={isEditing ? "primary" : undefined}
          onClick={isEditing ? onDone : onEdit}
        >
          {isEditing ? "Done" : "Edit"}
        </button>
      </div>
    </div>
  );
}
