import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { json, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { succeeds } from "@warden/async";
import { parseJson } from "@warden/base";
import type { DockerEngine } from "@warden/run-folder";
import {
  type ContainerEnd,
  type ContainerOrder,
  Engine,
  NO_PROGRAM_FILE,
  standIn,
} from "@warden/runtimes/for-runner";
import type { Site } from "../attempt.ts";
import type { Failure } from "../process/supervisor.ts";
import { pipeOf } from "./bwrap.ts";
import type { Enclosure, Inner } from "./enclosure.ts";
import { outOfMemory } from "./out-of-memory.ts";
import { STAND_IN } from "./stand-in-flag.ts";

const [ORDER_FD, END_FD] = [3, 4];
const RETRY_MS = 1000;
const NOT_FOUND = 127;

/** The stand-in is a process of its own, so that signals, pipes and terminals work as they do for any other work. */
export function inContainer(attempt: Site, box: ContainerOrder["box"], inner: Inner): Enclosure {
  const { folder, task, supervisor } = attempt;
  const { engine } = box;
  if (process.getuid?.() === 0) {
    for (const { source } of box.moved)
      if (source === folder.scratch || fs.statSync(source).uid !== engine.user.uid)
        handOver(source, engine.user);
  }
  return {
    argv: [process.execPath, process.argv[1] ?? "", STAND_IN],
    channels: ["pipe", "pipe"],
    async attend(child) {
      pipeOf(child, ORDER_FD).end(
        JSON.stringify({ ...inner, box, umask: task.umask } satisfies ContainerOrder),
      );
      const [said, [code]] = await Promise.all([
        text(pipeOf(child, END_FD)).catch(() => ""),
        once(child, "exit"),
      ]);
      const end = parseJson(said) as ContainerEnd | undefined;
      // It was killed before it could remove the container. A limit must hold with no daemon to see to that.
      while (!end && !(await isRemoved(engine)) && !supervisor.isCancelled) await sleep(RETRY_MS);
      if ((end ? end.kind === "lost" : code !== null) && !supervisor.isStopping) supervisor.hangUp();
      if (code === NOT_FOUND && fs.existsSync(path.join(folder.scratch, NO_PROGRAM_FILE))) {
        const detail = `the image ${engine.image} has no program ${inner.argv[0]}; give an --image that has it`;
        return { reason: "spawn_failed", detail };
      }
      return end ? failureOf(end, engine) : null;
    },
  };
}

export async function standInMain(): Promise<void> {
  const order = (await json(new net.Socket({ fd: ORDER_FD }))) as ContainerOrder;
  const end = await standIn(order);
  // The next process of the work takes the same name.
  while (!(await isRemoved(order.box.engine))) await sleep(RETRY_MS);
  fs.writeSync(END_FD, JSON.stringify(end));
  for (const stream of [process.stdout, process.stderr]) await new Promise((done) => stream.write("", done));
  process.exit(end.kind === "exited" ? end.code : 1);
}

function isRemoved({ socket, labels }: DockerEngine): Promise<boolean> {
  return succeeds(new Engine(socket).removeAll(labels));
}

function failureOf(end: ContainerEnd, { limits }: DockerEngine): Failure | null {
  if (end.kind === "refused")
    return { reason: "spawn_failed", detail: `its container could not be started: ${end.cause}` };
  // The work may have got over the loss of one of its processes.
  if (end.kind === "lost" || !end.wasOutOfMemory || end.code === 0) return null;
  return outOfMemory(limits);
}

/** No link is followed, and no container is running that could put one in. The top goes last, to show that it is done. */
function handOver(folder: string, user: DockerEngine["user"]): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) handOver(file, user);
    else fs.lchownSync(file, user.uid, user.gid);
  }
  fs.lchownSync(folder, user.uid, user.gid);
}
