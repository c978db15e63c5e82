import { type OptionWhere, optionsWhere, RUN_OPTIONS, type RunSpec } from "@warden/protocol";

/** Each must be named, even where it has no value, so that the type check finds one that was forgotten. */
export type DerivedOptions = { [Name in OptionWhere<{ followUp: "derived" }>]: RunSpec[Name] };

/** The options of a follow-up. `isSameKind` is false where a command follows an agent, or the other way round. */
export function followUpSpec(
  asked: RunSpec,
  derived: DerivedOptions,
  changes: RunSpec,
  isSameKind: boolean,
): RunSpec {
  const kept = optionsWhere({ followUp: "kept" })
    .filter((name) => isSameKind || RUN_OPTIONS[name].for !== "agent")
    .map((name) => [name, asked[name]]);
  // `tag` and `tags` are two spellings of one option, so either replaces both.
  const oldTags = changes.tags || changes.tag ? { tags: undefined, tag: undefined } : {};
  // A refusal names only the host that was missing, so that one is added to the others.
  const hosts = changes.allow_hosts && {
    allow_hosts: [...(derived.allow_hosts ?? []), ...changes.allow_hosts],
  };
  return { ...Object.fromEntries(kept), ...derived, ...oldTags, ...changes, ...hosts };
}
