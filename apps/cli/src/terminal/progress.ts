import { formatDuration, plainLine } from "@warden/base";
import { note } from "./print.ts";
import { isTerminal, paint, widthOf } from "./style.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
/** Most waits are over sooner, and show nothing. */
const QUIET_MS = 400;
const FIRST_LOG_MS = 3000;
const LOG_EVERY_MS = 30_000;

/** Says on stderr what a long wait is for: one live line at a terminal, and a line now and then in a log. */
export class Progress {
  private readonly startedAt = Date.now();
  private readonly timer = setInterval(() => this.tick(), FRAME_MS).unref();
  private nextLogAt = this.startedAt + FIRST_LOG_MS;
  private isShown = false;

  constructor(private text: string | (() => string)) {}

  static async during<Result>(text: string, work: (progress: Progress) => Promise<Result>): Promise<Result> {
    const progress = new Progress(text);
    try {
      return await work(progress);
    } finally {
      progress.stop();
    }
  }

  readonly update = (text: string): void => {
    this.text = text;
  };

  /** Makes way for other output. The line comes back by itself. */
  clear(): void {
    if (this.isShown) process.stderr.write("\r\x1b[K");
    this.isShown = false;
  }

  stop(): void {
    clearInterval(this.timer);
    this.clear();
  }

  private tick(): void {
    const elapsedMs = Date.now() - this.startedAt;
    const describe = (): string => plainLine(typeof this.text === "string" ? this.text : this.text());
    const elapsed = elapsedMs < 1000 ? "" : ` (${formatDuration(elapsedMs)})`;
    if (!isTerminal(process.stderr)) {
      if (Date.now() < this.nextLogAt) return;
      this.nextLogAt = Date.now() + LOG_EVERY_MS;
      note(`${describe()}${elapsed}`);
    } else if (elapsedMs >= QUIET_MS) {
      const frame = FRAMES[Math.floor(elapsedMs / FRAME_MS) % FRAMES.length];
      const line = `${frame} ${describe()}${elapsed}`.slice(0, widthOf(process.stderr) - 1);
      // With wrapping off, wide characters cannot push it onto a second row.
      process.stderr.write(`\r\x1b[?7l${paint("dim", line, process.stderr)}\x1b[K\x1b[?7h`);
      this.isShown = true;
    }
  }
}
