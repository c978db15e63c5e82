import { useQuery, useQueryClient } from "@tanstack/react-query";
import { countOf } from "@warden/base";
import { allows, CHANGE_STYLES, describeConflicts, describeKept, sizeOf } from "@warden/presentation";
import { isSettled, type ReplyOf, type Run, type RunGit } from "@warden/protocol";
import type { ReactNode } from "react";
import { client } from "../daemon/client.ts";
import { ActionButton, Controls } from "../ui/controls.tsx";
import { Card, Fields } from "../ui/page.tsx";
import { webAddressOf } from "./web-address.ts";

/** The run's change, and the buttons that publish it. A visitor is told of no change, and sees the run's own facts. */
export function Delivery({ run, git }: { run: Run; git: RunGit }): ReactNode {
  const { id, state, change_id } = run;
  const queries = useQueryClient();
  const { data: change, refetch } = useQuery({
    queryKey: ["change", id, state, git.pushed, git.pr_url],
    queryFn: ({ signal }) => client.call("getChange", { id, signal }),
    enabled: Boolean(change_id),
  });
  const prUrl = change?.pr?.url ?? git.pr_url;
  const address = webAddressOf(prUrl);
  const { head, commits } = change ?? git;
  const isPushed = change ? change.pushed !== null && change.pushed === head : git.pushed;
  const isOpen = !change || !["working", "merged", "discarded"].includes(change.state);

  async function deliver(pr?: true): Promise<string> {
    const diffKey = ["diff", id, isSettled(state)];
    const reviewed = queries.getQueryData<ReplyOf<"diff">>(diffKey)?.head ?? head ?? undefined;
    try {
      const now = (await client.call("deliver", { id, body: { pr, head: reviewed } })).git;
      return now?.pr_url
        ? `delivered: ${now.pr_url}`
        : `${git.branch} is ${now?.pushed ? "pushed" : "saved"}`;
    } finally {
      // If the tip had moved, the page must show the new one before it can be sent.
      void refetch();
      void queries.resetQueries({ queryKey: diffKey });
    }
  }

  return (
    <Card title="Delivery">
      <Fields
        fields={[
          ["change", change?.state ?? null, change && CHANGE_STYLES[change.state]],
          ["branch", git.branch],
          [
            "work",
            head === null
              ? "not saved yet"
              : `${countOf(commits, "commit")}, ${isPushed ? "pushed" : "not pushed"}`,
          ],
          ["size", change ? sizeOf(change) : null],
          ["conflicts", change ? describeConflicts(change).join("; ") : null, "yellow"],
          ["besides", describeKept(run)],
          ["pull request", !address && prUrl],
          ["error", git.error, "red"],
        ]}
      />
      {address && (
        <a href={address} target="_blank" rel="noreferrer">
          {address}
        </a>
      )}
      {allows("deliver", run) && isOpen && (commits > 0 || git.error !== null) && (
        <Controls>
          {(!isPushed || git.error !== null) && <ActionButton act={() => deliver()}>Deliver</ActionButton>}
          {prUrl === null && <ActionButton act={() => deliver(true)}>Open pull request</ActionButton>}
        </Controls>
      )}
    </Card>
  );
}
