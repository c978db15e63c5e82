import { isWardenError } from "@warden/base";
import type { ChangesState, FleetState } from "@warden/client/portable";
import type { Whoami } from "@warden/protocol";
import { createContext, type ReactNode, use, useEffect, useSyncExternalStore } from "react";
import { useIsVisible } from "../ui/use-browser.ts";
import { client } from "./client.ts";
import { liveChanges, liveFleet } from "./live.ts";
import { queryClient } from "./queries.ts";

interface Session extends FleetState {
  me: Whoami;
}

const SessionContext = createContext<Session | null>(null);
const stayAway = () => (): void => {};

export function SessionProvider({ me, children }: { me: Whoami; children: ReactNode }): ReactNode {
  // A browser opens only six connections to a host, so a tab in the background gives its own up.
  const state = useSyncExternalStore(useIsVisible() ? liveFleet.subscribe : stayAway, liveFleet.getSnapshot);
  const { connection } = state;

  useEffect(() => {
    if (connection === "connecting" || connection === "unreachable") return;
    void queryClient.invalidateQueries({ predicate: ({ state }) => state.status === "error" });
    // Starting afresh leaves nothing on the screen that only the earlier session might see.
    client.call("whoami").then(
      (now) => JSON.stringify(now) !== JSON.stringify(me) && location.reload(),
      (error) => isWardenError(error, "unauthorized") && location.reload(),
    );
  }, [connection, me]);

  return <SessionContext value={{ ...state, me }}>{children}</SessionContext>;
}

export function useSession(): Session {
  return use(SessionContext) as Session;
}

/** The open changes, kept up to date while someone can see them. */
export function useChanges(): ChangesState {
  return useSyncExternalStore(useIsVisible() ? liveChanges.subscribe : stayAway, liveChanges.getSnapshot);
}
