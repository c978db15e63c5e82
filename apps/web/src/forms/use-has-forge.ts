import { isRepoUrl } from "@warden/base";
import { useEffect, useState } from "react";
import { useReply } from "../daemon/queries.ts";

const TYPING_PAUSE_MS = 300;

/** Whether a new run could open a pull request. One of the two names its repository, unless both are empty. */
export function useHasForge(project: string, repo: string): boolean {
  const [typed, setTyped] = useState(repo);
  useEffect(() => {
    const timer = setTimeout(setTyped, TYPING_PAUSE_MS, repo);
    return () => clearTimeout(timer);
  }, [repo]);
  // A URL may hold a credential, which must not travel in a query. Its dispatch says at once if it has no forge.
  const isUrl = isRepoUrl(typed);
  const { data } = useReply("findRemote", {
    query: project ? { project } : { repo: typed },
    enabled: project !== "" || (typed !== "" && !isUrl),
    refetchInterval: false,
  });
  return (project === "" && isUrl) || data?.remote?.has_forge === true;
}
