import fs from "node:fs";
import path from "node:path";
import { type Client, type FeedMark, feedHas } from "@warden/client";
import { replaceFile } from "@warden/files";

/** How far in the feed the judge has come. Losing it costs only time, since a run with a verdict is passed over. */
export class Cursor {
  private readonly file: string;

  constructor(folder: string) {
    this.file = path.join(folder, "cursor.json");
  }

  async read(client: Client): Promise<number> {
    let mark: FeedMark;
    try {
      mark = JSON.parse(fs.readFileSync(this.file, "utf8"));
    } catch {
      return 0;
    }
    return mark?.seq > 0 && (await feedHas(client, mark)) ? mark.seq : 0;
  }

  save({ seq, time, run_id }: FeedMark): void {
    fs.mkdirSync(path.dirname(this.file), { recursive: true, mode: 0o700 });
    replaceFile(this.file, JSON.stringify({ seq, time, run_id }), { flush: true });
  }
}
