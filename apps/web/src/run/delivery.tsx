import { useQueryClient } from "@tanstack/react-query";
import { countOf } from "@warden/base";
import { actOnChange } from "@warden/client/portable";
import {
  allowsOnChange,
  CHANGE_STYLES,
  CHECK_STYLES,
  describeKept,
  describePullRequest,
  describeWatch,
  planTagOf,
  sizeOf,
  summariseConflicts,
} from "@warden/presentation";
import type { Change, ReplyOf, Run, RunGit } from "@warden/protocol";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { ChangeButtons } from "../change/change-buttons.tsx";
import { ChangeDialog, type Intent, labelOf } from "../change/change-dialog.tsx";
import { useChange } from "../change/use-change.ts";
import { client } from "../daemon/client.ts";
import { ActionButton, Controls } from "../ui/controls.tsx";
import { Card, Fields } from "../ui/page.tsx";
import { Words } from "../ui/states.tsx";
import { diffKeyOf } from "./diff.tsx";
import { webAddressOf } from "./web-address.ts";

/** The run's change, and the buttons that decide on it. A visitor is told of no change, and sees the run's own facts. */
export function Delivery({ run, git }: { run: Run; git: RunGit }): ReactNode {
  const queries = useQueryClient();
  const [intent, setIntent] = useState<Intent | null>(null);
  const change = useChange(run.id).data;
  const prUrl = change?.pr?.url ?? git.pr_url;
  const address = webAddressOf(prUrl);
  const { head, commits } = change ?? git;
  const isPushed = change ? change.pushed !== null && change.pushed === head : git.pushed;

  /** If its diff was read, a decision is about the commit that was read. */
  function asReviewed(shown: Change): Change {
    return { ...shown, head: queries.getQueryData<ReplyOf<"diff">>(diffKeyOf(run))?.head ?? shown.head };
  }

  function choose({ action, change: shown }: Intent): void {
    setIntent({ action, change: asReviewed(shown) });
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
          [
            "check",
            change?.check?.status ?? null,
            change?.check ? CHECK_STYLES[change.check.status] : undefined,
          ],
          ["conflicts", change ? summariseConflicts(change).join("; ") : null, "yellow"],
          ["besides", describeKept(run)],
          [
            "pull request",
            [change && describePullRequest(change), !address && prUrl].filter(Boolean).join(" "),
          ],
          ["watched", change ? describeWatch(change) : null],
          ["error", git.error, "red"],
        ]}
      />
      {change?.detail && change.detail !== git.error && (
        <p>
          <Words>{change.detail}</Words>
        </p>
      )}
      {address && (
        <a href={address} target="_blank" rel="noreferrer">
          {address}
        </a>
      )}
      {change && (
        <div className="links">
          {allowsOnChange("diff", change) && <Link href={`/changes/${change.id}`}>Its review</Link>}
          {(run.after.length > 0 || planTagOf(run) !== null) && (
            <Link href={`/plans/${run.id}`}>Its plan</Link>
          )}
        </div>
      )}
      {change && (
        <Controls>
          <ChangeButtons change={change} actions={["land", "merge", "dequeue"]} onChoose={choose} />
          {(["deliver", "propose"] as const)
            .filter((action) => allowsOnChange(action, change))
            .map((action) => (
              <ActionButton key={action} act={() => actOnChange(client, action, asReviewed(change))}>
                {labelOf(action, change)}
              </ActionButton>
            ))}
          <ChangeButtons change={change} actions={["discard"]} onChoose={choose} />
        </Controls>
      )}
      {intent && <ChangeDialog intent={intent} onClose={() => setIntent(null)} />}
    </Card>
  );
}
