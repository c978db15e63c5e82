import { formatSize } from "@warden/base";
import type { Reason } from "@warden/protocol";

/** Why the writer of a run's output stopped the work. */
export type OutputFault = Extract<Reason, "output_limit" | "output_lost">;

/** The runner's exit code when it could not write everything. It has no other way to say so on a full disk. */
export const OUTPUT_LOST_EXIT_CODE = 74;

/** How much is still kept past the limit, while the work is being stopped. It covers what a pipe holds. */
export const BYTES_PAST_LIMIT = 256 * 1024;

export const OUTPUT_LOST_DETAIL =
  "some of its output could not be written; check that the disk has room, then run it again";

export function outputLimitDetail(maxLogBytes: number): string {
  return `its output passed max_log_size (${formatSize(maxLogBytes)}); all that it wrote until then is kept`;
}
