import { badInput } from "@warden/base";
import type { Dashboard } from "../model/dashboard.ts";
import { type FormSpec, newForm } from "../model/form.ts";

export function openForm(dashboard: Dashboard, spec: FormSpec): void {
  const form = newForm(spec, spec.draft && dashboard.drafts.get(spec.draft));
  dashboard.set({ mode: { kind: "form", form } });
  if (spec.fields.some(({ name }) => name === "agent")) void suggest(dashboard, "agent", installedAgents);
  if (spec.fields.some(({ name }) => name === "project")) void suggest(dashboard, "project", projects);
}

/** A form with one field, which may not be left empty. */
export function askFor(
  dashboard: Dashboard,
  { hint, ...spec }: Pick<FormSpec, "title" | "draft"> & { hint: string },
  submit: (text: string) => Promise<string>,
): void {
  openForm(dashboard, {
    ...spec,
    fields: [{ name: "text", label: "Message", hint }],
    submit({ text = "" }) {
      if (text.trim() === "") throw badInput("the message is empty", "type it, or press Esc");
      return submit(text);
    },
  });
}

/** The form is open at once, so that no key is lost, and works without these if the daemon does not answer. */
async function suggest(
  dashboard: Dashboard,
  name: string,
  find: (dashboard: Dashboard) => Promise<string[]>,
): Promise<void> {
  const suggestions = await find(dashboard).catch(() => []);
  const { mode } = dashboard.state;
  if (mode.kind !== "form" || mode.form.isBusy) return;
  const fields = mode.form.fields.map((field) => (field.name === name ? { ...field, suggestions } : field));
  dashboard.set({ mode: { kind: "form", form: { ...mode.form, fields } } });
}

async function installedAgents({ link }: Dashboard): Promise<string[]> {
  const { agents } = await link.client.call("listAgents");
  return agents.flatMap(({ name, installed, program }) => (installed && program !== null ? name : []));
}

async function projects({ link }: Dashboard): Promise<string[]> {
  return (await link.client.call("listProjects")).projects.map(({ name }) => name);
}
