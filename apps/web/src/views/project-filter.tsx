import { type ReactNode, useState } from "react";
import { useReply } from "../daemon/queries.ts";
import { useSession } from "../daemon/session.tsx";
import { Choice } from "../ui/controls.tsx";
import { useParameter } from "../ui/use-browser.ts";

const EVER = { since: "2000-01-01" };

/** Sets `project` in the URL. Runs outlive their project, so it also offers each one that the page has seen of any run. */
export function ProjectFilter({ among = [] }: { among?: { project: string | null }[] }): ReactNode {
  const { me, fleet } = useSession();
  const [project, setProject] = useParameter("project");
  const added = useReply("listProjects", { enabled: me.kind !== "visitor" }).data?.projects ?? [];
  const spending = useReply("spend", { query: EVER, refetchInterval: false }).data?.by_project ?? [];
  const [seen] = useState(new Set<string>());
  for (const each of [...(fleet?.runs ?? []), ...spending, ...among]) seen.add(each.project ?? "");
  const options = [...new Set([...added.map(({ name }) => name), ...seen, project])].filter(Boolean).sort();
  return <Choice label="Project" none="any" options={options} value={project} onChange={setProject} />;
}
