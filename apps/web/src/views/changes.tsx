import { awaitsPerson } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import { type ReactNode, useState } from "react";
import { ChangeDialog, type Intent } from "../change/change-dialog.tsx";
import { ChangeRow } from "../change/change-row.tsx";
import { useChanges, useSession } from "../daemon/session.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useParameter } from "../ui/use-browser.ts";
import { ProjectFilter } from "./project-filter.tsx";

const SHOWN_AT_FIRST = 50;

export function ChangesView(): ReactNode {
  const { changes, error } = useChanges();
  const { problem } = useSession();
  const [project] = useParameter("project");
  const [intent, setIntent] = useState<Intent | null>(null);
  const hasProjects = project !== "" || changes?.some((change) => change.project !== null);
  return (
    <Page title="Changes" aside={hasProjects && <ProjectFilter />}>
      <Loaded reply={{ data: changes ?? undefined, error: problem ?? error }} what="the changes">
        {(known) => {
          const shown = known.filter((change) => project === "" || change.project === project);
          if (shown.length === 0)
            return (
              <Empty title="No change is waiting">
                A run's work is listed here until it is merged or discarded.
              </Empty>
            );
          const rows = { known, onChoose: setIntent };
          return (
            <>
              <Group title="Need you" changes={shown.filter(awaitsPerson)} {...rows} />
              <Group title="Under way" changes={shown.filter((change) => !awaitsPerson(change))} {...rows} />
            </>
          );
        }}
      </Loaded>
      {intent && <ChangeDialog intent={intent} onClose={() => setIntent(null)} />}
    </Page>
  );
}

interface GroupProps {
  title: string;
  changes: Change[];
  known: Change[];
  onChoose(intent: Intent): void;
}

function Group({ title, changes, ...row }: GroupProps): ReactNode {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  if (changes.length === 0) return null;
  return (
    <section className="group">
      <h2>
        {title} <span className="remark">{changes.length}</span>
      </h2>
      <ul className="runs">
        {changes.slice(0, shown).map((change) => (
          <ChangeRow key={change.id} change={change} {...row} />
        ))}
      </ul>
      {changes.length > shown && (
        <button type="button" onClick={() => setShown(shown * 2)}>
          Show more of the {changes.length}
        </button>
      )}
    </section>
  );
}
