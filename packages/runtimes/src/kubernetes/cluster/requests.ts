import { answerWithin } from "@warden/async";
import { abridge, messageOf, parseJson, plainLine } from "@warden/base";

const PATIENCE_MS = 20_000;

export class ClusterError extends Error {
  constructor(
    message: string,
    /** The HTTP status. Null if the cluster did not answer, and so may or may not have done it. */
    readonly status: number | null,
  ) {
    super(message);
  }
}

/** Gives a request a deadline, and its failure a sentence. */
export async function answerTo<Result>(server: string, request: Promise<Result>): Promise<Result> {
  try {
    return await answerWithin(PATIENCE_MS, request);
  } catch (thrown) {
    const { code, body, message } = thrown as { code?: unknown; body?: unknown; message?: string };
    if (typeof code !== "number") {
      const cause = (message ?? messageOf(thrown)).replace(/^request to \S+ failed, reason: /, "");
      throw new ClusterError(`the cluster at ${server} cannot be reached: ${cause || code}`, null);
    }
    const status = (typeof body === "string" ? parseJson(body) : body) as { message?: string } | undefined;
    const reason = abridge(plainLine(status?.message ?? `HTTP ${code}`), 600);
    throw new ClusterError(`the cluster at ${server} refused: ${reason}`, code);
  }
}

/** For `catch`: turns that one status into null. */
export function allow(status: number): (error: unknown) => null {
  return (error) => {
    if (error instanceof ClusterError && error.status === status) return null;
    throw error;
  };
}
