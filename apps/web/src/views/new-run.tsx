import { PERMISSION_MODES, type RunSpecInput } from "@warden/protocol";
import { type ReactNode, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { client } from "../daemon/client.ts";
import { useAction, useReply } from "../daemon/queries.ts";
import { Choice, Controls, onSubmit, submitOnCtrlEnter } from "../ui/controls.tsx";
import { Page } from "../ui/page.tsx";
import { Problem } from "../ui/states.tsx";
import { useParameter } from "../ui/use-browser.ts";
import { ProjectFilter } from "./project-filter.tsx";

export function NewRun(): ReactNode {
  const [project] = useParameter("project");
  const [agent, setAgent] = useState("");
  const agents = useReply("listAgents", { refetchInterval: false }).data?.agents ?? [];
  const isShell = agents.some(({ name, harness }) => name === agent && harness === "shell");
  const { mutate, error, isPending } = useAction(async (values: Record<string, string>) => {
    const { id } = await client.call("dispatch", { body: specOf({ ...values, project }, isShell) });
    navigate(`/runs/${id}`);
  });

  return (
    <Page title="New run" lead="It gets the daemon's environment, and goes on when you close this page.">
      <form className="card narrow" onSubmit={onSubmit((values) => mutate(values))}>
        <Controls className="stack">
          <label className="field">
            {isShell ? "Command" : "Task"}
            <textarea
              name="task"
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
              label="Agent"
              name="agent"
              none="default"
              options={agents.map(({ name }) => name)}
              onChange={setAgent}
            />
            <ProjectFilter none="none" />
            {project === "" && <Text name="repo" label="Repository" hint="A path or URL; it gets a branch" />}
            {project === "" && <Text name="cwd" label="Folder" hint="Or a path to work in directly" />}
            <Text name="name" label="Name" hint="Optional" />
            {!isShell && (
              <label className="field">
                Cost cap in dollars
                <input name="max_usd" type="number" min="0.0001" step="any" placeholder="Optional" />
              </label>
            )}
          </div>
          <details>
            <summary>More options</summary>
            <div className="field-grid">
              {!isShell && <Text name="model" label="Model" />}
              {!isShell && (
                <Choice label="Permissions" name="permissions" none="default" options={PERMISSION_MODES} />
              )}
              <Text name="runtime" label="Runtime" />
              <Text name="base" label="Base branch or commit" />
              <Text name="timeout" label="Timeout" hint="Such as 30m" />
              <Text name="tags" label="Tags" hint="With commas between" />
              <label className="check">
                <input type="checkbox" name="pr" />
                Open a pull request
              </label>
            </div>
          </details>
          <Problem error={error} />
          <div className="buttons">
            <button type="submit" className="primary" aria-busy={isPending}>
              Dispatch
            </button>
          </div>
        </Controls>
      </form>
    </Page>
  );
}

function Text({ name, label, hint }: { name: string; label: string; hint?: string }): ReactNode {
  return (
    <label className="field">
      {label}
      <input name={name} placeholder={hint} autoCapitalize="off" spellCheck={false} />
    </label>
  );
}

function specOf({ task = "", ...values }: Record<string, string>, isShell: boolean): RunSpecInput {
  const given = Object.entries(values).map(([name, value]) => [name, value.trim()] as const);
  const { max_usd, tags, pr, ...texts } = Object.fromEntries(given.filter(([, value]) => value !== ""));
  return {
    ...texts,
    ...(isShell ? { command: ["sh", "-c", task] } : { prompt: task }),
    max_usd: max_usd ? Number(max_usd) : undefined,
    tags: tags?.split(/\s*,\s*/).filter(Boolean),
    pr: pr ? true : undefined,
  };
}
