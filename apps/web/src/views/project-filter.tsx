import type { ReactNode } from "react";
import { useReply } from "../daemon/queries.ts";
import { useSession } from "../daemon/session.tsx";
import { Choice } from "../ui/controls.tsx";
import { useParameter } from "../ui/use-browser.ts";

/** Sets `project` in the URL. */
export function ProjectFilter({ none = "any" }: { none?: string }): ReactNode {
  const { me, fleet } = useSession();
  const [project, setProject] = useParameter("project");
  const { data } = useReply("listProjects", { enabled: me.kind !== "visitor" });
  const names = data?.projects.map(({ name }) => name) ?? fleet?.runs.map((run) => run.project ?? "") ?? [];
  const options = [...new Set([...names, project])].filter(Boolean).sort();
  return <Choice label="Project" none={none} options={options} value={project} onChange={setProject} />;
}
