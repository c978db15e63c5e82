import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Change } from "@warden/protocol";
import { client } from "../daemon/client.ts";
import { useSession } from "../daemon/session.tsx";

/** No run's record tells of the steps of a landing, or of a commit that a person adds. */
const REFRESH_MS = 5000;

/** The change of a run, read again as soon as its latest run moves on. A visitor is told of no change. */
export function useChange(reference: string): UseQueryResult<Change> {
  const { fleet, me } = useSession();
  const changeId = fleet?.runs.find(({ id }) => id === reference)?.change_id ?? reference;
  const latest = fleet?.runs.find(({ change_id }) => change_id === changeId);
  return useQuery({
    queryKey: [
      "change",
      reference,
      latest?.id,
      latest?.state,
      latest?.landing,
      latest?.git?.pushed,
      latest?.git?.pr_url,
    ],
    queryFn: ({ signal }) => client.call("getChange", { id: reference, signal }),
    enabled: me.kind !== "visitor",
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
