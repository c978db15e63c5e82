import { useQuery } from "@tanstack/react-query";
import { abridge, visibleText, WardenError } from "@warden/base";
import { allows, labelOf, questionText } from "@warden/presentation";
import { type Question, type Run, USER_QUESTION } from "@warden/protocol";
import { type ReactNode, useMemo, useState } from "react";
import { client } from "../daemon/client.ts";
import { useSession } from "../daemon/session.tsx";
import { ActionButton, Controls } from "../ui/controls.tsx";
import { Problem } from "../ui/states.tsx";
import { steady } from "../ui/steady.ts";
import { useDraft } from "../ui/use-draft.ts";

const FOLDED_CHARACTERS = 700;
const FOLDED_LINES = 16;

/** A run's open question. Approve stands below all of it, and is not offered while any of it is folded away. */
export function QuestionCard({ run }: { run: Run }): ReactNode {
  const { id, attempt, question } = run;
  return question && <Asking key={`${id}/${attempt}/${question.id}`} run={run} question={question} />;
}

function Asking({ run, question }: { run: Run; question: Question }): ReactNode {
  const { me } = useSession();
  const { text: message, remove, box } = useDraft(`answer/${run.id}/${run.attempt}/${question.id}`);
  const [isOpened, setOpened] = useState(false);
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ["wholeQuestion", run.id, run.attempt, question.id],
    queryFn: () => readWhole(run, question),
    enabled: isOpened && question.abridged === true,
    staleTime: "static",
    gcTime: 0,
  });
  const known = data ?? question;
  const text = useMemo(() => questionText(known), [known]);
  const start = abridge(text, Math.min(FOLDED_CHARACTERS, lengthOfFirstLines(text)));
  const isWhole = !known.abridged && (isOpened || start === text);
  const rule = isWhole && allows("always", run) ? question.rule : null;
  const wantsReply = question.tool === USER_QUESTION;

  /** It names the question, so that one which has been replaced meanwhile is refused. */
  async function answer(route: "approve" | "deny", always?: true): Promise<string> {
    const body = { question: question.id, message: message || undefined };
    if (route === "deny") await client.call(route, { id: run.id, body });
    else await client.call(route, { id: run.id, body: { ...body, always } });
    remove(message);
    return `${route === "approve" ? "approved" : "denied"} for ${labelOf(run)}`;
  }

  return (
    <div className="callout yellow attention">
      <pre>{isWhole ? text : start}</pre>
      {!isWhole && (
        <div className="buttons">
          <button
            type="button"
            ref={steady}
            className="primary"
            aria-busy={isFetching}
            onClick={() => (isOpened ? refetch() : setOpened(true))}
          >
            Read all of it
          </button>
          <span className="remark">This is only its start.</span>
        </div>
      )}
      {rule && !me.read_only && (
        <p className="remark">
          “Always allow” also allows <code>{visibleText(rule)}</code> for the rest of this run.
        </p>
      )}
      <Problem error={error} />
      {!allows("approve", run) ? (
        <p>
          This is a dialog in its terminal. Answer it there, with <code>warden attach {run.id}</code>.
        </p>
      ) : (
        !me.read_only && (
          <div className="buttons">
            <Controls>
              {isWhole && (
                <ActionButton kind="primary" act={() => answer("approve")}>
                  Approve
                </ActionButton>
              )}
              {rule && <ActionButton act={() => answer("approve", true)}>Always allow</ActionButton>}
              <ActionButton act={() => answer("deny")}>Deny</ActionButton>
            </Controls>
            <input
              {...box}
              aria-label="A reply or reason"
              placeholder={wantsReply ? "Your reply, which Approve sends" : "A reply or reason (optional)"}
            />
          </div>
        )
      )}
    </div>
  );
}

function lengthOfFirstLines(text: string): number {
  return text.split("\n", FOLDED_LINES).join("\n").length + 1;
}

/** A list has only the start of a long question. The run, read by itself, has all of it. */
async function readWhole(run: Run, { id }: Question): Promise<Question> {
  const { question } = await client.call("getRun", { id: run.id });
  if (question?.id === id && !question.abridged) return question;
  throw new WardenError(
    "conflict",
    "the rest of this question cannot be read",
    "see whether it is still open",
  );
}
