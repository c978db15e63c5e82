import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { countOf } from "@warden/base";
import { statusOf } from "@warden/presentation";
import { CLOSED_STATES, type ListQuery, OPEN_STATES, type ReplyOf } from "@warden/protocol";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { client } from "../daemon/client.ts";
import { useSession } from "../daemon/session.tsx";
import { Choice } from "../ui/controls.tsx";
import { Page } from "../ui/page.tsx";
import { RunList } from "../ui/run-list.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useParameter } from "../ui/use-browser.ts";
import { ProjectFilter } from "./project-filter.tsx";

const STATES = ["open", "closed", ...OPEN_STATES, ...CLOSED_STATES];
const PAGE_SIZE = 50;
const REFETCH_MS = 1000;
const TYPING_PAUSE_MS = 200;

export function HistoryView(): ReactNode {
  const [search, setSearch] = useParameter("q");
  const [state, setState] = useParameter("state");
  const [project] = useParameter("project");
  const [schedule, setSchedule] = useParameter("schedule");
  const query = {
    search: useSettled(search.trim()),
    state,
    project,
    schedule,
    limit: PAGE_SIZE,
  } as ListQuery;
  const reply = useInfiniteQuery({
    queryKey: ["history", query],
    queryFn: ({ pageParam: cursor, signal }) =>
      client.call("listRuns", { query: { ...query, cursor }, signal }),
    initialPageParam: "",
    getNextPageParam: ({ next_cursor }) => next_cursor,
    placeholderData: keepPreviousData,
  });
  useRefetchOnChange(reply);

  return (
    <Page title="History">
      <search className="filters">
        <label className="field grow">
          Search
          <input
            type="search"
            value={search}
            maxLength={200}
            placeholder='A name, task, tag, branch or id, or "a phrase"'
            onChange={({ target }) => setSearch(target.value)}
          />
        </label>
        <Choice label="State" none="any" options={STATES} value={state} onChange={setState} />
        <ProjectFilter among={reply.data?.pages.flatMap(({ runs }) => runs)} />
      </search>
      {schedule && (
        <p className="links">
          <span>
            Only the runs of the schedule <strong>{schedule}</strong>.
          </span>
          <button type="button" className="link" onClick={() => setSchedule("")}>
            Show all runs
          </button>
        </p>
      )}
      <Loaded reply={reply} what="the history">
        {({ pages }) => <Results pages={pages} hasMore={reply.hasNextPage} />}
      </Loaded>
      {reply.hasNextPage && (
        <button type="button" aria-busy={reply.isFetchingNextPage} onClick={() => reply.fetchNextPage()}>
          {query.search ? "Search older runs" : "Show older runs"}
        </button>
      )}
    </Page>
  );
}

function Results({ pages, hasMore }: { pages: ReplyOf<"listRuns">[]; hasMore: boolean }): ReactNode {
  const current = new Map(useSession().fleet?.runs.map((run) => [run.id, run]));
  const runs = pages.flatMap((page) => page.runs).map((run) => current.get(run.id) ?? run);
  const searched = pages.reduce((sum, page) => sum + (page.searched ?? 0), 0);
  const summary =
    pages[0]?.searched === undefined
      ? `${runs.length} of ${countOf(pages[0]?.total ?? 0, "run")}`
      : `${countOf(runs.length, "match", "matches")} in ${hasMore ? "the newest " : ""}${countOf(searched, "run")}`;
  return (
    <>
      <p className="remark" role="status">
        {summary}
      </p>
      {runs.length > 0 ? (
        <RunList runs={runs} />
      ) : (
        <Empty title="No run found">Try fewer words or filters{hasMore && ", or search older runs"}.</Empty>
      )}
    </>
  );
}

/** Reads the list again once a run has come, or changed in a way that a filter can see. */
function useRefetchOnChange({ refetch, isFetching }: { refetch(): unknown; isFetching: boolean }): void {
  const { fleet } = useSession();
  const now = useMemo(
    () => fleet?.runs.map((run) => run.id + statusOf(run) + run.summary?.length).join(),
    [fleet],
  );
  const [read, setRead] = useState(now);
  const latest = useRef(now);
  latest.current = now;
  const isDue = now !== read && !isFetching;
  useEffect(() => {
    if (!isDue) return;
    const timer = setTimeout(() => {
      setRead(latest.current);
      refetch();
    }, REFETCH_MS);
    return () => clearTimeout(timer);
  }, [isDue, refetch]);
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
