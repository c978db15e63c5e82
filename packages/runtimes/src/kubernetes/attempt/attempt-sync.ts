import fs from "node:fs";
import { PRIVATE_FILE, syncPath } from "@warden/files";
import type { AttemptFolder } from "@warden/run-folder";
import * as z from "zod";
import type { Attempt } from "../../runtime.ts";
import type { Link } from "../cluster/link.ts";
import { keepStatus } from "../gateway/counted-status.ts";
import { folderInPod } from "./pod-files.ts";

const RUNNER_LOGS = ["report", "harnessStream", "runnerLog", "setupFiles"] as const;

const News = z.object({
  logs: z.array(z.string()),
  status: z.string().nullable(),
});

/**
 * Keeps the runner's files here in step with those in its pod, over one link. A log's size here is the offset to
 * go on from, so whenever the daemon dies, nothing is dropped or repeated.
 */
export class AttemptSync {
  private readonly here: AttemptFolder;
  private readonly there: AttemptFolder;
  private readonly logs: { here: string; there: string; start: number }[];
  /** The status as the pod last gave it. The copy here may have a higher cost. */
  private known = "";

  constructor(
    private readonly link: Link,
    attempt: Attempt,
    outputStart: number,
  ) {
    [this.here, this.there] = [attempt.folder, folderInPod(attempt)];
    this.logs = [
      { here: this.here.run.output, there: this.there.run.output, start: outputStart },
      ...RUNNER_LOGS.map((name) => ({ here: this.here[name], there: this.there[name], start: 0 })),
    ];
  }

  /** Waits that long at most for something new. False if there is more to come at once. */
  async pull(waitMs: number): Promise<boolean> {
    const { known } = this;
    const logs = this.logs.map(({ here, there, start }) => ({
      file: there,
      offset: Math.max(0, (fs.statSync(here, { throwIfNoEntry: false })?.size ?? 0) - start),
    }));
    const question = { logs, status: { file: this.there.status, known }, waitMs };
    const news = News.parse(await this.link.call("news", question));
    for (const [index, { here }] of this.logs.entries()) {
      const data = news.logs[index];
      if (data) fs.appendFileSync(here, data, { encoding: "base64", mode: PRIVATE_FILE });
    }
    if (news.status && news.status !== known) keepStatus(this.here, news.status);
    this.known = news.status ?? known;
    return news.status !== null;
  }

  /** Once the work has ended: all the rest, and on disk. */
  async drain(): Promise<void> {
    while (!(await this.pull(0)));
    for (const file of [...this.logs.map(({ here }) => here), this.here.status]) await syncPath(file);
  }
}
