export interface Reply {
  ok: boolean;
  lines: string[];
}

/** Picks the replies out of a control client's output. Notifications between them are passed over. */
export class ReplyParser {
  private partial = "";
  private block: { guard: string; lines: string[] } | null = null;

  push(chunk: string): Reply[] {
    const lines = (this.partial + chunk).split("\n");
    this.partial = lines.pop() ?? "";
    return lines.flatMap((line) => this.take(line) ?? []);
  }

  private take(line: string): Reply | null {
    if (!this.block) {
      if (line.startsWith("%begin ")) this.block = { guard: line.slice("%begin ".length), lines: [] };
      return null;
    }
    const { guard, lines } = this.block;
    if (line !== `%end ${guard}` && line !== `%error ${guard}`) {
      lines.push(line);
      return null;
    }
    this.block = null;
    return { ok: line.startsWith("%end"), lines };
  }
}
