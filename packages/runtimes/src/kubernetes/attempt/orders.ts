import { readIfPresent } from "@warden/files";
import type { Attempt } from "../../runtime.ts";
import type { Link } from "../cluster/link.ts";
import { folderInPod } from "./pod-files.ts";

/** What the daemon writes for the runner. The task comes first, and never changes. */
export const FOR_THE_RUNNER = ["task", "allowance", "lent", "inbox", "stop"] as const;

/** Carries some of the files that the daemon writes for an attempt into one container of its pod. */
export class Orders {
  private readonly pushed = new Map<string, string>();

  constructor(
    private readonly link: Link,
    private readonly attempt: Attempt,
    private readonly names: readonly (typeof FOR_THE_RUNNER)[number][],
  ) {}

  async push(): Promise<void> {
    for (const name of this.names) {
      if (name === "task" && this.pushed.has(name)) continue;
      const content = readIfPresent(this.attempt.folder[name]);
      if (content === null || content === this.pushed.get(name)) continue;
      await this.link.call("put", folderInPod(this.attempt)[name], content);
      this.pushed.set(name, content);
    }
  }
}
