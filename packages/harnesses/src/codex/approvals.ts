import { randomUUID } from "node:crypto";
import { isAllowed } from "../common/allow-rules.ts";
import { asFields, asList, asText, asTexts, type Fields } from "../common/fields.ts";
import { describeQuestions, userQuestionsIn } from "../common/user-questions.ts";
import type { Answer, Link, ToolCall } from "../harness.ts";
import { withoutShell } from "./items.ts";
import { type Rpc, textInput } from "./rpc.ts";

interface Kind {
  tool: string;
  describe(params: Fields, call: ToolCall | undefined): unknown[];
  reply(params: Fields, answer: Answer): Fields;
}

const COMMAND = "item/commandExecution/requestApproval";
const USER_INPUT = "item/tool/requestUserInput";
const decision: Kind["reply"] = (_, { allow }) => ({ decision: allow ? "accept" : "decline" });
const inBrackets = (reason: unknown): string | null => asText(reason) && `(${reason})`;
const questionsIn = (params: Fields): Fields[] => asList(params.questions).map(asFields);

const KINDS: Record<string, Kind> = {
  [COMMAND]: {
    tool: "shell",
    describe: ({ command, reason }) => [withoutShell(asText(command) ?? ""), inBrackets(reason)],
    reply: decision,
  },
  "item/fileChange/requestApproval": {
    tool: "apply_patch",
    describe: ({ reason }, call) => [call?.text, inBrackets(reason)],
    reply: decision,
  },
  "item/permissions/requestApproval": {
    tool: "permissions",
    describe: ({ permissions, reason }) => [JSON.stringify(permissions), inBrackets(reason)],
    reply: ({ permissions }, { allow }) => ({ permissions: allow ? permissions : {}, scope: "turn" }),
  },
  "mcpServer/elicitation/request": {
    tool: "mcp",
    describe: ({ serverName, message }) => [serverName, message],
    reply: (_, { allow }) => ({ action: allow ? "accept" : "decline", content: allow ? {} : null }),
  },
  [USER_INPUT]: {
    tool: "request_user_input",
    describe: ({ questions }) => [describeQuestions(userQuestionsIn(questions))],
    reply: (params, { message, replies }) => ({
      answers: Object.fromEntries(
        questionsIn(params).map(({ id }, index) => [
          asText(id) ?? "",
          { answers: asTexts([replies?.[index] ?? message]) },
        ]),
      ),
    }),
  },
};

/** The requests that Codex makes of its client. */
export class Approvals {
  readonly #link: Link;
  readonly #rpc: Rpc;
  readonly #allow: string[];
  readonly #open = new Map<string, { requestId: unknown; kind: Kind; params: Fields }>();

  constructor(link: Link, rpc: Rpc, allow: string[]) {
    this.#link = link;
    this.#rpc = rpc;
    this.#allow = allow;
  }

  /** `call` is the one that the request is about, if that has been announced. */
  read(requestId: unknown, method: string, params: Fields, call: ToolCall | undefined): void {
    const kind = Object.hasOwn(KINDS, method) ? KINDS[method] : undefined;
    const command = method === COMMAND ? withoutShell(asText(params.command) ?? "") : undefined;
    if (!kind) {
      // Left unanswered, it would wait for ever.
      this.#link.send({
        id: requestId,
        error: { code: -32601, message: "warden does not support this request" },
      });
    } else if (command !== undefined && isAllowed(command, this.#allow)) {
      this.#link.send({ id: requestId, result: { decision: "accept" } });
    } else {
      // Its own ids count from 0 in each process, so a stale answer could fit a later attempt's question.
      const id = randomUUID();
      this.#open.set(id, { requestId, kind, params });
      const text = asTexts(kind.describe(params, call)).join(" ");
      const asked = { id: asText(params.itemId) ?? id, tool: kind.tool, input: call?.input ?? params, text };
      const questions = method === USER_INPUT ? userQuestionsIn(params.questions) : undefined;
      this.#link.emit({ kind: "question", id, call: { ...asked, command, questions } });
    }
  }

  answer(id: string, answer: Answer): void {
    const request = this.#open.get(id);
    if (!request) return;
    this.#open.delete(id);
    const { requestId, kind, params } = request;
    const reply = (): void => this.#link.send({ id: requestId, result: kind.reply(params, answer) });
    if (answer.message === null || kind === KINDS[USER_INPUT]) {
      reply();
      return;
    }
    // A decision has no room for a reason, which must be in the turn before the turn goes on.
    const reason = {
      threadId: params.threadId,
      expectedTurnId: params.turnId,
      input: textInput(answer.message),
    };
    this.#rpc.call("turn/steer", reason, { done: reply, refused: reply });
  }

  readResolved(requestId: unknown): void {
    const [id] = [...this.#open].find(([, request]) => request.requestId === requestId) ?? [];
    if (id !== undefined && this.#open.delete(id)) this.#link.emit({ kind: "question_withdrawn", id });
  }
}
