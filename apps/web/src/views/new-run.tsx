import { RUNTIMES } from "@warden/protocol";
import { type ReactNode, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { client } from "../daemon/client.ts";
import { useAction, useReply } from "../daemon/queries.ts";
import { inFormWords, LABELS } from "../forms/form-words.ts";
import { AgentFields, ChangeFields, TextField, useAgents } from "../forms/option-fields.tsx";
import { optionsOf } from "../forms/options-of.ts";
import { useHasForge } from "../forms/use-has-forge.ts";
import { Choice, Controls, onSubmit, submitOnCtrlEnter } from "../ui/controls.tsx";
import { Page } from "../ui/page.tsx";
import { Problem } from "../ui/states.tsx";
import { useParameter } from "../ui/use-browser.ts";
import { useDraft } from "../ui/use-draft.ts";

export function NewRun(): ReactNode {
  const [projectName, setProject] = useParameter("project");
  const [agent, setAgent] = useState("");
  const [repo, setRepo] = useState("");
  const task = useDraft("new");
  const agents = useAgents();
  const projects = useReply("listProjects").data?.projects ?? [];
  const project = projects.find(({ name }) => name === projectName);
  const isShell = agents.some(({ name, harness }) => name === agent && harness === "shell");
  const hasBranch = projectName !== "" || repo.trim() !== "";
  const hasForge = useHasForge(projectName, repo.trim());
  const { mutate, error, isPending } = useAction(async (values: Record<string, string>) => {
    const work = isShell ? { command: ["sh", "-c", task.text] } : { prompt: task.text };
    const { id } = await client.call("dispatch", { body: { ...optionsOf(values), ...work } });
    task.remove(task.text);
    navigate(`/runs/${id}`);
  });

  function chooseProject(name: string): void {
    setProject(name);
    setRepo("");
  }

  return (
    <Page title="New run" lead="It gets the daemon's environment, and goes on when you close this page.">
      <form className="card narrow" onSubmit={onSubmit((values) => mutate(values))}>
        <label className="field">
          {isShell ? LABELS.command : LABELS.prompt}
          <textarea
            {...task.box}
            rows={5}
            required
            // biome-ignore lint/a11y/noAutofocus: the page is this form
            autoFocus
            placeholder={isShell ? "A script for sh" : "What should the agent do?"}
            onKeyDown={submitOnCtrlEnter}
          />
        </label>
        <div className="field-grid">
          <Choice
            label={LABELS.project}
            name="project"
            none="none"
            options={[...new Set([...projects.map(({ name }) => name), projectName])].filter(Boolean)}
            value={projectName}
            onChange={chooseProject}
          />
          {projectName === "" && (
            <>
              <TextField name="repo" hint="A path or URL; it gets a branch" onChange={setRepo} />
              <TextField
                name="cwd"
                hint={hasBranch ? "Optional: one inside it" : "Or a path to work in directly"}
              />
            </>
          )}
          <AgentFields agents={agents} none="default" isShell={isShell} onAgent={setAgent} />
          <Choice label={LABELS.runtime} name="runtime" none="default" options={RUNTIMES} />
          {hasBranch && (
            <ChangeFields
              none={project ? `default: ${project.pr ? "open one" : "none"}` : "default"}
              check={project?.check ?? "A command, such as npm test"}
              hasForge={hasForge}
            />
          )}
          <TextField name="name" hint="Optional" />
          {!isShell && (
            <label className="field">
              {LABELS.max_usd}
              <input
                name="max_usd"
                type="number"
                min="0.0001"
                step="any"
                placeholder="Optional, in dollars"
              />
            </label>
          )}
        </div>
        <details>
          <summary>More options</summary>
          <div className="field-grid">
            {hasBranch && <TextField name="base" hint="A branch or commit" />}
            <TextField name="timeout" hint="Such as 30m" />
            <TextField name="tags" hint="With commas between" />
          </div>
        </details>
        <Problem error={inFormWords(error)} />
        <Controls>
          <button type="submit" className="primary" aria-busy={isPending}>
            Dispatch
          </button>
        </Controls>
      </form>
    </Page>
  );
}
