import { type AgentInfo, PERMISSION_MODES } from "@warden/protocol";
import type { ReactNode } from "react";
import { useReply } from "../daemon/queries.ts";
import { Choice } from "../ui/controls.tsx";
import { type FormOption, LABELS } from "./form-words.ts";

const PERMISSION_WORDS = {
  ask: "ask: it asks before other actions than edits",
  edits: "edits: other actions are denied",
  all: "all: it never asks",
};

export function useAgents(): AgentInfo[] {
  return useReply("listAgents", { refetchInterval: false }).data?.agents ?? [];
}

interface AgentProps {
  agents: AgentInfo[];
  /** What an empty field stands for. */
  none: string;
  isShell?: boolean;
  onAgent?(name: string): void;
}

/** The fields that `optionsOf` reads, for who does the work. */
export function AgentFields({ agents, none, isShell, onAgent }: AgentProps): ReactNode {
  const absent = agents.filter(({ program, installed }) => program !== null && !installed);
  // One that this machine lacks may still be in a sandbox's image.
  const words = Object.fromEntries(absent.map(({ name }) => [name, `${name} (not on this machine)`]));
  const names = [...agents.filter((agent) => !absent.includes(agent)), ...absent].map(({ name }) => name);
  return (
    <>
      <Choice
        label={LABELS.agent}
        name="agent"
        none={none}
        options={names}
        words={words}
        onChange={onAgent}
      />
      {!isShell && (
        <>
          <TextField name="model" hint={none} />
          <Choice
            label={LABELS.permissions}
            name="permissions"
            none={none}
            options={PERMISSION_MODES}
            words={PERMISSION_WORDS}
          />
        </>
      )}
    </>
  );
}

/** The same for what becomes of the work, which only a run with a branch can take. */
export function ChangeFields({
  none,
  check,
  hasForge,
}: {
  none: string;
  check: string;
  hasForge: boolean;
}): ReactNode {
  return (
    <>
      <TextField name="check" hint={check} />
      {hasForge && (
        <Choice
          label={LABELS.pr}
          name="pr"
          none={none}
          options={["yes", "no"]}
          words={{ yes: "open one", no: "do not open one" }}
        />
      )}
    </>
  );
}

interface TextProps {
  name: FormOption;
  hint?: string;
  onChange?(text: string): void;
}

export function TextField({ name, hint, onChange }: TextProps): ReactNode {
  return (
    <label className="field">
      {LABELS[name]}
      <input
        name={name}
        placeholder={hint}
        autoCapitalize="off"
        spellCheck={false}
        onChange={({ target }) => onChange?.(target.value)}
      />
    </label>
  );
}
