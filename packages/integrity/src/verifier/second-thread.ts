import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { readSegments, type SegmentsRead, type SegmentsTask } from "../check/read-segments.ts";
import type { Send } from "./job.ts";

/** Reads the segments on another core. The thread runs the verifier's own script. */
export async function readInSecondThread(task: SegmentsTask): Promise<SegmentsRead> {
  const [read] = await once(new Worker(process.argv[1] as string, { workerData: task }), "message");
  return read;
}

export function secondThreadMain(send: Send): void {
  parentPort?.postMessage(readSegments(workerData, send));
}
