import { isSettled, type LogsQuery } from "@warden/protocol";
import type { RedactingStream, Redactor } from "@warden/secrets";
import type { Output, RunReader } from "../../runs/output/run-reader.ts";
import type { RunRecord } from "../../runs/record.ts";

/** A run's output with a star for each byte of a secret, so that a reader's offsets are those of the file. */
export async function publicOutput(
  reader: RunReader,
  run: RunRecord,
  query: LogsQuery,
  redactorOf: (run: RunRecord) => Redactor,
  signal: AbortSignal,
): Promise<Output> {
  const { offset } = await reader.output(run, query, signal);
  // A visitor may ask for an offset in the middle of a secret, so the reading begins before it.
  const start = Math.max(0, offset - redactorOf(run).longest);
  const { chunks } = await reader.output(run, { ...query, offset: start }, signal);

  async function* redacted(): AsyncGenerator<Buffer> {
    let stream: RedactingStream | undefined;
    let position = start;
    const wanted = (bytes: Buffer): Buffer => {
      position += bytes.length;
      return bytes.subarray(Math.max(0, bytes.length - (position - offset)));
    };
    for await (const chunk of chunks) {
      // A queued run's secrets are not all known yet, but they are by the time that it prints.
      stream ??= redactorOf(run).stream("stars");
      yield wanted(stream.write(chunk));
    }
    // A run that is still at work may be about to print the rest of a secret.
    if (stream && (query.follow || isSettled(run.state))) yield wanted(stream.end());
  }
  return { offset, chunks: redacted() };
}
