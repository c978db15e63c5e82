import { projectFields } from "@warden/presentation";
import type { Project } from "@warden/protocol";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useReply } from "../daemon/queries.ts";
import { Controls } from "../ui/controls.tsx";
import { Card, Fields, Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

export function ProjectsView(): ReactNode {
  return (
    <Page title="Projects">
      <Loaded reply={useReply("listProjects")} what="the projects">
        {({ projects }) =>
          projects.length === 0 ? (
            <Empty title="No projects yet">
              A project gives a repository a name, limits and a way to deliver. Add one with{" "}
              <code>warden project add NAME REPO</code>.
            </Empty>
          ) : (
            <div className="cards">
              {projects.map((project) => (
                <ProjectCard key={project.name} project={project} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

function ProjectCard({ project }: { project: Project }): ReactNode {
  const query = new URLSearchParams({ project: project.name });
  return (
    <Card
      title={project.name}
      aside={
        <Controls>
          <Link className="button" href={`/new?${query}`}>
            New run
          </Link>
        </Controls>
      }
    >
      <Fields fields={projectFields(project)} />
      <div className="links">
        <Link href={`/history?${query}`}>Its runs</Link>
        <Link href={`/spend?${query}`}>Its spend</Link>
      </div>
    </Card>
  );
}
