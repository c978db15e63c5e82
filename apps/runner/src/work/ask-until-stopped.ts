import type { Answer, ToolCall } from "@warden/harnesses";
import type { Attempt } from "../attempt.ts";

const POLL_MS = 100;

/** Puts a question to a person while no work is running. Null if the run is stopped before the answer. */
export async function askUntilStopped(
  { supervisor, questions }: Attempt,
  call: ToolCall,
): Promise<Answer | null> {
  const stopped = new AbortController();
  const poll = setInterval(
    () => (supervisor.isStopping || supervisor.isCancelled) && stopped.abort(),
    POLL_MS,
  );
  try {
    return await questions.askPerson({ ...call, needsPerson: true }, stopped.signal);
  } finally {
    clearInterval(poll);
  }
}
