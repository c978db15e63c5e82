import type { Wording } from "../common/endings.ts";
import type { ArgumentRules } from "../common/reserved-arguments.ts";
import type { Assignment, Harness, Invocation } from "../harness.ts";

/** What warden knows of one ACP agent, beyond the protocol. */
export interface Profile
  extends Wording,
    Pick<Harness, "name" | "program" | "installHint" | "testedVersion" | "markers" | "account"> {
  /** What makes its program speak the protocol, unless its agent has a `command`. */
  startArgs: string[];
  /** What else it is started with, such as whatever makes it ask before a command. */
  launch?(assignment: Assignment): Partial<Pick<Invocation, "args" | "env">>;
  /** Left out if warden does not know its flags. */
  arguments?: ArgumentRules;
  /** It is known to ask before each edit and command while it plans. */
  canPlan?: boolean;
  /** The flag that lets it read a folder outside its workspace. */
  folderFlag?: string;
  /** It is given the model with `--model`, and not over the protocol. */
  hasModelFlag?: boolean;
  /** It can go on with a conversation in another directory. */
  canMove?: boolean;
  /** A shell call has no input, and its title is exactly the command. */
  hasCommandInTitle?: boolean;
  /** A provider's error always fails its prompt, so its `end_turn` can be believed. */
  reportsErrors?: boolean;
  /** It sends notices of its own as if they were the model's text, each in one chunk that matches this. */
  notice?: RegExp;
}
