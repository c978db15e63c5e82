// The other screen, no cursor, no wrapping at the edge, and pastes marked as such.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";

/** The terminal. It takes whole frames, and repaints only the rows that changed. */
export class Screen {
  private shown: string[] = [];
  private isEntered = false;

  constructor(
    private readonly stdin: NodeJS.ReadStream,
    private readonly stdout: NodeJS.WriteStream,
  ) {}

  get columns(): number {
    return this.stdout.columns || 80;
  }

  get rows(): number {
    return this.stdout.rows || 24;
  }

  enter(): void {
    this.isEntered = true;
    this.stdin.setRawMode(true).resume();
    this.stdout.write(ENTER);
    this.forget();
  }

  readonly leave = (): void => {
    if (!this.isEntered) return;
    this.isEntered = false;
    this.stdout.write(LEAVE);
    this.stdin.setRawMode(false).pause();
  };

  /** The next frame is painted whole. */
  forget(): void {
    this.shown = [];
  }

  write(frame: string): void {
    if (!this.isEntered) return;
    const lines = frame.split("\n");
    const next = Array.from({ length: this.rows }, (_, row) => lines[row] ?? "");
    const changes = next
      .map((line, row) => (line === this.shown[row] ? "" : `\x1b[${row + 1};1H\x1b[2K${line}`))
      .join("");
    this.shown = next;
    // Terminals that know the brackets show the frame at once.
    if (changes !== "") this.stdout.write(`\x1b[?2026h${changes}\x1b[?2026l`);
  }
}
