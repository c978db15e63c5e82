import { pause } from "@warden/client/portable";
import { isSettled, type Run } from "@warden/protocol";
import { useEffect, useState } from "react";
import { useIsVisible } from "../ui/use-browser.ts";

export interface Following {
  /** All that there is has been read. */
  isDone: boolean;
  error: unknown;
}

const RETRY_MS = 1000;

/** Keeps one of a run's streams open, for as long as it takes. `read` must go on from where it was. */
export function useFollow(run: Run, read: ((signal: AbortSignal) => Promise<void>) | null): Following {
  const [following, setFollowing] = useState<Following>({ isDone: false, error: null });
  const isVisible = useIsVisible();
  // A stream ends when its run settles, and any later change to the run can add to it.
  const era = isSettled(run.state) ? JSON.stringify([run.state_since, run.git, run.verdicts.length]) : "open";

  useEffect(() => {
    if (!read || !isVisible) return;
    const leaving = new AbortController();
    const { signal } = leaving;
    void (async () => {
      for (; !signal.aborted; await pause(RETRY_MS, signal)) {
        const recovery = setTimeout(() => setFollowing({ isDone: false, error: null }), RETRY_MS);
        const error = await read(signal).then(
          () => null,
          (thrown: unknown) => thrown,
        );
        clearTimeout(recovery);
        if (signal.aborted) return;
        setFollowing({ isDone: !error, error });
        if (!error && era !== "open") return;
      }
    })();
    return () => leaving.abort();
  }, [read, era, isVisible]);

  return following;
}
