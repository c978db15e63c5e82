/**
 * No button takes the second click of a double click. By then the first may have been acted on, and another button may
 * stand in its place, such as that of a confirmation.
 */
export function ignoreRepeatedClicks(): void {
  function onClick(event: MouseEvent): void {
    if (event.detail < 2 || !(event.target as Element).closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  /** A key that is held down would press the button again and again. */
  function onKey(event: KeyboardEvent): void {
    if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement)
      event.preventDefault();
  }
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
