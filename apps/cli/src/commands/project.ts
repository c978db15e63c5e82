import { badInput } from "@warden/base";
import type { ProjectDetails } from "@warden/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { JSON_FLAG, type JsonOption } from "../options.ts";
import { addProjectOptions, changeFrom, type ProjectOptions, unsetOption } from "../project/options.ts";
import { describeCaller } from "../run/caller.ts";
import { hinted } from "../terminal/hints.ts";
import { print, printJson } from "../terminal/print.ts";
import { projectDetails, projectTable } from "../views/projects.ts";

type Options = ProjectOptions & JsonOption;

const EXAMPLES = `
Examples:
  warden project add app . --max-usd 2 --setup "npm ci" --copy .env
  warden project add api git@example.com:team/api.git --pr --max-usd-per-day 20
  warden project set app --max-concurrent 3 --unset max-usd
  warden project set api --issues warden --max-usd 5
  warden run --project app "fix the failing test"`;

export function addProjectCommand(program: Command, context: Context): void {
  const project = program
    .command("project")
    .summary("save settings and limits for a repository")
    .description("save settings and limits for a repository, so that each run there gets them")
    .addHelpText("before", EXAMPLES);

  addProjectOptions(project.command("add"))
    .description("add a repository as a project; runs in it then get these settings")
    .argument("<name>", "what to call it: letters, digits and ._-")
    .argument("<repo>", "a local path or a remote URL")
    .option(...JSON_FLAG)
    .action(async (name: string, repo: string, options: Options) => {
      const body = { ...changeFrom(options), name, repo, caller: describeCaller(context.target) };
      report(await context.client.call("addProject", { body }), options);
    });

  addProjectOptions(project.command("set"))
    .description("change a project; its daily budget and concurrency limit apply to open runs too")
    .argument("<project>", "its name")
    .option("--repo <path-or-url>", "another path or URL")
    .addOption(unsetOption())
    .option(...JSON_FLAG)
    .action(async (id: string, options: Options) => {
      const change = changeFrom(options);
      if (Object.values(change).every((value) => value === undefined)) {
        throw badInput("there is nothing to change", "see `warden project set --help`");
      }
      const body = { ...change, caller: describeCaller(context.target) };
      report(await context.client.call("setProject", { id, body }), options);
    });

  project
    .command("ls")
    .description("list the projects")
    .option(...JSON_FLAG)
    .action(async ({ json }: JsonOption) => {
      const { projects } = await context.client.call("listProjects");
      if (json) printJson({ projects });
      else if (projects.length > 0) print(await projectTable(projects));
      else print(hinted("no projects yet; add one with `warden project add NAME REPO`"));
    });

  project
    .command("show")
    .description("show a project's settings")
    .argument("<project>", "its name")
    .option(...JSON_FLAG)
    .action(async (id: string, options: JsonOption) =>
      report(await context.client.call("getProject", { id }), options),
    );

  project
    .command("rm")
    .description("forget a project; its repository, branches and closed runs stay")
    .argument("<project>", "its name")
    .option(...JSON_FLAG)
    .action(async (id: string, { json }: JsonOption) => {
      const removed = await context.client.call("removeProject", { id });
      if (json) printJson(removed);
      else print(`removed the project ${removed.name}`);
    });
}

function report(project: ProjectDetails, { json }: JsonOption): void {
  if (json) printJson(project);
  else print(projectDetails(project));
}
