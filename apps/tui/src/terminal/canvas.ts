import { type Line, lineWidth, paint } from "../text/line.ts";

export interface Block {
  row: number;
  column: number;
  lines: Line[];
}

/** Puts blocks of lines together as whole frames. Ink would do that cell by cell, which was most of the time that a key took. */
export class Canvas {
  private readonly blocks = new Set<Block>();
  private isFrameDue = false;

  constructor(private readonly onFrame: (frame: string) => void) {}

  /** The block is shown until the returned function is called. */
  add(block: Block): () => void {
    this.blocks.add(block);
    this.drawSoon();
    return () => {
      this.blocks.delete(block);
      this.drawSoon();
    };
  }

  private drawSoon(): void {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    queueMicrotask(() => {
      this.isFrameDue = false;
      if (this.blocks.size > 0) this.onFrame(this.frame());
    });
  }

  private frame(): string {
    const rows: Line[] = [];
    for (const { row, column, lines } of [...this.blocks].sort((a, b) => a.column - b.column)) {
      for (const [index, line] of lines.entries()) {
        const left = rows[row + index] ?? [];
        const gap = { text: " ".repeat(Math.max(0, column - lineWidth(left))), styles: [] };
        rows[row + index] = [...left, gap, ...line];
      }
    }
    return Array.from(rows, (line = []) => paint(line).trimEnd()).join("\n");
  }
}
