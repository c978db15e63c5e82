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
  addEventListener("click", onClick, { capture: true });
}
