const END_A_RUN = "end a run with `warden cancel RUN`";
const LIST = "list the runs with `warden ls`";
const VERSION = "see the version with `warden --version`";

/** What people type from other tools, where the closest spelling is not what they mean. */
const HABITS = new Map(
  Object.entries({
    status: `${LIST}, or check the daemon with \`warden daemon status\``,
    ps: LIST,
    list: LIST,
    start: "start a run with `warden run`, or the daemon with `warden daemon start`",
    stop: `${END_A_RUN}, or stop the daemon with \`warden daemon stop\``,
    restart: "run a task again with `warden retry RUN`, or restart the daemon with `warden daemon restart`",
    kill: END_A_RUN,
    rm: `a run's record is permanent; ${END_A_RUN}, or remove old branches with \`warden prune\``,
    version: VERSION,
    "-v": VERSION,
    "-V": VERSION,
  }),
);

/** The next step after a usage error of `command`, where one is better than its help. */
export function habitStep(command: string, message: string): string | undefined {
  const [, word = ""] = /^unknown (?:command|option) '(.*?)'/.exec(message) ?? [];
  if (command === "warden") return HABITS.get(word);
  if (/^warden (approve|deny)$/.test(command) && message.startsWith("too many arguments"))
    return `it answers one run, and words for the agent go after -m: \`${command} RUN -m "TEXT"\``;
  // The option's rule is optional, so it takes a run's name that follows it.
  if (command === "warden approve" && message.startsWith("missing required argument"))
    return "name the run first, as in `warden approve RUN` or `warden approve RUN --always`";
  return undefined;
}
