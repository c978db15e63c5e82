import type { ClientConnection, ContentBlock, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import { endedEarly, endOfTurn, harnessFailure, promptBlocked } from "../common/endings.ts";
import { asFields, asTexts, type Fields } from "../common/fields.ts";
import type { Answer, Assignment, Conversation, Ending, HarnessExit, Link } from "../harness.ts";
import { Connection } from "./connection.ts";
import { endingOfError, endingOfTurn, type TurnEnd } from "./ending.ts";
import { Meter } from "./meter.ts";
import { openSession, type Session } from "./open-session.ts";
import { type Input, MAX_PROMPTS_AFTER_DENIALS, PendingInputs } from "./pending-inputs.ts";
import { Permissions } from "./permissions.ts";
import type { Profile } from "./profile.ts";
import { Replies } from "./replies.ts";
import { asMessage, SlashCommand } from "./slash-command.ts";
import { type KnownCall, ToolCalls } from "./tool-calls.ts";

type OpenSession = Session & Pick<ClientConnection, "agent" | "signal">;

const ONLY_DENIALS = `it stopped at a denied call after each of ${MAX_PROMPTS_AFTER_DENIALS} prompts to go on: allow what it needs with --allow, or use --permissions ask`;
const OWN_TURN = "the agent took a message in a turn of its own, which the run could not wait for";

/** One process of an agent that speaks the Agent Client Protocol, with one session. */
export class AcpConversation implements Conversation {
  readonly #profile: Profile;
  readonly #link: Link;
  readonly #connection: Connection;
  readonly #replies: Replies;
  readonly #calls: ToolCalls;
  readonly #permissions: Permissions;
  readonly #inputs: PendingInputs;
  readonly #meter: Meter;
  /** Null until it is open, so that the history which `session/load` replays is passed over. */
  #session: OpenSession | null = null;
  /** The messages that are on their way into the turn, one after another. */
  #steering: Promise<void> = Promise.resolve();
  /** They go with the first prompt. */
  #images: ContentBlock[] = [];
  /** Of the latest prompt. */
  #command = new SlashCommand("");
  #isPrompting = false;
  #isCancelled = false;
  #isInterrupting = false;
  /** Null while there is work under way. */
  #ending: Ending | null = null;

  constructor(profile: Profile, assignment: Assignment, link: Link) {
    this.#profile = profile;
    this.#link = link;
    this.#replies = new Replies(link, profile);
    this.#calls = new ToolCalls(link, profile);
    this.#permissions = new Permissions(link, assignment);
    this.#inputs = new PendingInputs(link);
    this.#meter = new Meter(link, assignment);
    this.#connection = new Connection(link, {
      update: ({ update }) => this.#readUpdate(asFields(update)),
      requestPermission: (params, withdrawn) => this.#askPermission(params, withdrawn),
    });
    this.#connection.opened.then(
      (connection) => this.#begin(connection, assignment),
      (error: unknown) => this.#end(endingOfError(profile, error, null)),
    );
  }

  read(message: unknown): void {
    this.#connection.read(message);
  }

  answer(questionId: string, answer: Answer): void {
    const call = this.#permissions.answer(questionId, answer);
    const words = call && this.#inputs.noteAnswer(call, answer);
    if (words) this.#hand(words);
  }

  steer(id: string, text: string): void {
    this.#link.emit({ kind: "receipt", id, stage: "queued" });
    this.#hand({ id, text: asMessage(text) });
  }

  interrupt(): void {
    this.#isInterrupting = this.#isPrompting;
    if (this.#isInterrupting) this.#cancelTurn();
    else this.#link.emit({ kind: "interrupted" });
  }

  cancel(): void {
    if (this.#isCancelled) return;
    this.#isCancelled = true;
    this.#cancelTurn();
  }

  async drain(): Promise<void> {
    await this.#connection.close();
    this.#replies.flush();
  }

  conclude(exit: HarnessExit): Ending {
    return this.#ending ?? endedEarly(this.#profile, exit);
  }

  #cancelTurn(): void {
    const session = this.#isPrompting ? this.#session : null;
    session?.agent.notify("session/cancel", { sessionId: session.id }).catch(() => {});
    this.#permissions.cancelAll();
  }

  async #begin({ agent, signal }: ClientConnection, assignment: Assignment): Promise<void> {
    try {
      const session = await openSession(agent, this.#profile, assignment);
      if (signal.aborted) return;
      if (session === null) return this.#end({ ending: { kind: "conversation_gone" } });
      this.#session = { ...session, agent, signal };
      this.#inputs.add({ id: null, text: asTexts([session.instructions, assignment.prompt]).join("\n\n") });
      if (session.takesImages)
        this.#images = assignment.images.map(({ mimeType, base64 }) => ({
          type: "image",
          mimeType,
          data: base64,
        }));
      this.#meter.open();
      this.#link.emit({ kind: "session", id: session.id, model: session.model });
      await this.#work(this.#session);
    } catch (error) {
      if (!signal.aborted) this.#end(endingOfError(this.#profile, error, null));
    }
  }

  /** Prompts for as long as anything waits to be said. */
  async #work(session: OpenSession): Promise<void> {
    this.#ending = null;
    let end: TurnEnd = { ending: harnessFailure(this.#profile, "it was stopped before its prompt") };
    while (!this.#isCancelled) {
      const text = this.#inputs.take();
      if (text === null) break;
      const turn = await this.#takeTurn(session, text);
      if (turn === null) return;
      end = turn;
      await this.#steering;
      if (this.#inputs.isOverBound) end = { ending: harnessFailure(this.#profile, ONLY_DENIALS) };
      if (this.#inputs.isOverBound || session.signal.aborted) break;
    }
    this.#inputs.dropWaiting();
    const { last } = this.#replies;
    if (end.ending.kind === "succeeded" && last !== null) this.#link.emit({ kind: "summary", text: last });
    this.#end(end);
  }

  /** Null if the agent has gone without an answer. */
  async #takeTurn({ agent, id: sessionId, signal }: OpenSession, text: string): Promise<TurnEnd | null> {
    this.#replies.startTurn();
    this.#command = new SlashCommand(text);
    this.#isPrompting = true;
    this.#link.emit({ kind: "activity", activity: "working" });
    const prompt: ContentBlock[] = [{ type: "text", text }, ...this.#images.splice(0)];
    const reply = await agent.request("session/prompt", { sessionId, prompt }).then(
      (result) => ({ result: asFields(result) }),
      (error: unknown) => ({ error }),
    );
    this.#isPrompting = false;
    if ("error" in reply && signal.aborted) return null;
    this.#replies.flush();
    this.#permissions.cancelAll();
    this.#calls.endTurn();
    const status = this.#link.providerStatus?.() ?? null;
    const { last: lastWords, error: notice } = this.#replies;
    if ("result" in reply) this.#command.read(reply.result);
    let end =
      "error" in reply
        ? endingOfError(this.#profile, reply.error, status)
        : endingOfTurn(this.#profile, reply.result.stopReason, { status, lastWords, notice });
    if (end.ending.kind === "succeeded" && this.#command.isUnproven && status === null) {
      const why = `${this.#profile.title} took it for a command of its own${lastWords === null ? "" : `, and said: ${lastWords}`}`;
      end = { ending: promptBlocked(why) };
      this.#link.emit({ kind: "input_blocked", text: why });
    }
    this.#inputs.settle(end.ending.kind === "succeeded" ? "delivered" : "dropped");
    if (this.#isInterrupting) {
      this.#isInterrupting = false;
      this.#link.emit({ kind: "interrupted" });
    }
    return end;
  }

  #hand(input: Input): void {
    const session = this.#session;
    if (session?.canSteer && this.#isPrompting) {
      this.#steering = this.#steering.then(() => this.#inject(session, input));
      return;
    }
    this.#inputs.add(input);
    if (session && this.#ending !== null) void this.#work(session);
  }

  /** If the turn has just ended, the agent is asked to leave the message for the next prompt. */
  async #inject({ agent, id: sessionId }: OpenSession, input: Input): Promise<void> {
    const prompt = [{ type: "text", text: input.text }];
    const request = { sessionId, prompt, _meta: { steering: { idleBehavior: "promptRequired" } } };
    const { outcome } = asFields(await agent.request("_session/steering", request).catch(() => null));
    if (outcome === "startedNewTurn") this.#link.emit({ kind: "warning", text: OWN_TURN });
    if (outcome !== "injected" && outcome !== "startedNewTurn") this.#inputs.add(input);
    else if (input.id !== null) this.#link.emit({ kind: "receipt", id: input.id, stage: "delivered" });
  }

  #readUpdate(update: Fields): void {
    if (this.#session === null) return;
    const kind = update.sessionUpdate;
    this.#command.read(update);
    if (kind === "usage_update") this.#meter.read(update);
    else if (kind === "tool_call" || kind === "tool_call_update") this.#readCall(update, false);
    else if (kind === "agent_message_chunk" && this.#replies.read(update) && !this.#command.isUnproven)
      this.#inputs.noteOutput();
  }

  #readCall(update: Fields, isAsked: boolean): KnownCall {
    if (this.#calls.isNew(update)) {
      this.#command.noteCall();
      this.#replies.flush();
      this.#inputs.noteOutput();
    }
    return this.#calls.read(update, isAsked);
  }

  async #askPermission(
    { toolCall, options }: Fields,
    withdrawn: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const known = this.#readCall(asFields(toolCall), true);
    // The call may be what has just made the runner stop the work.
    if (this.#isCancelled || this.#isInterrupting) return { outcome: { outcome: "cancelled" } };
    return this.#permissions.ask(known, options, withdrawn);
  }

  #end({ ending, resetsAt = null, isUsageLimit }: TurnEnd): void {
    this.#ending = ending;
    if (isUsageLimit) this.#link.emit({ kind: "usage_limit", resetsAt });
    this.#link.emit(endOfTurn(resetsAt, 0));
  }
}
