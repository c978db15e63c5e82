/** The first answer to a question counts. One to a question that is not open is dropped. */
export interface InboxAnswer {
  kind: "answer";
  questionId: string;
  allow: boolean;
  /** For the model: why it was denied, or the reply if the question was one to the user. */
  message: string | null;
  actor: string;
  /** What is allowed from now on. It counts even if the question is no longer open, since the run's record has it. */
  rule?: string;
}

/** What `warden send` sends. An attempt reads only its own inbox, and each line once. */
export interface InboxText {
  kind: "message";
  id: string;
  text: string;
  actor: string;
  /** The current reply or tool call is to be stopped first. */
  interrupt?: true;
  /** The attempt before this one has logged it, and was switched before the model had it. */
  isLogged?: true;
}

/** The attempt is about to be stopped for a switch, and must first settle where its messages are. */
interface InboxSwitch {
  kind: "switch";
}

export type InboxMessage = InboxAnswer | InboxText | InboxSwitch;

/** It is checked by hand, because a schema would have every agent's runner load zod. */
export function isInboxMessage(entry: unknown): entry is InboxMessage {
  const fields: Record<string, unknown> = Object(entry);
  const { kind, actor, questionId, allow, message, rule, id, text, interrupt, isLogged } = fields;
  const areTexts = (...values: unknown[]): boolean => values.every((value) => typeof value === "string");
  if (kind === "answer")
    return (
      areTexts(questionId, actor) &&
      typeof allow === "boolean" &&
      (message === null || areTexts(message)) &&
      (rule === undefined || areTexts(rule))
    );
  if (kind === "message")
    return (
      areTexts(id, text, actor) && [interrupt, isLogged].every((flag) => flag === undefined || flag === true)
    );
  return kind === "switch";
}
