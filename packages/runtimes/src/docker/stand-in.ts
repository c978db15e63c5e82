import { setTimeout as sleep } from "node:timers/promises";
import { succeeds } from "@warden/async";
import { isWardenError } from "@warden/base";
import type Docker from "dockerode";
import { type ContainerOrder, containerSpec } from "./container-spec.ts";
import { ContainerStreams } from "./container-streams.ts";
import { complaintOf, Engine, nullIfMissing, statusOf } from "./engine.ts";
import { findTraits } from "./traits.ts";

export type ContainerEnd =
  | { kind: "exited"; code: number; wasOutOfMemory: boolean }
  | { kind: "refused"; cause: string }
  /** Someone else removed it, or it went down with the engine. */
  | { kind: "lost" };

const ENDED_WITH_ENGINE = [137, 143, 255];
const RETRY_MS = 500;
const EXIT_PATIENCE_MS = 5000;
/** Ctrl-Z, plain and in the two extended encodings. */
const SUSPEND = ["\x1a", "\x1b[122;5u", "\x1b[27;5;122~"];
const FORWARDED = ["SIGTERM", "SIGHUP", "SIGINT"] as const;

/**
 * Makes this process stand in for a container: it has the container's streams, passes signals on, and lasts as long.
 * While the engine cannot be reached it waits, since the work may well be going on.
 */
export async function standIn(order: ContainerOrder): Promise<ContainerEnd> {
  const engine = new Engine(order.box.engine.socket);
  const isTerminal = order.streams === "terminal";
  const started = start(engine, order);
  for (const signal of FORWARDED) {
    const forward = async (): Promise<unknown> => {
      const { container } = await started;
      return patiently(() => engine.ask(() => container.kill({ signal })));
    };
    process.on(signal, () => void forward().catch(() => {}));
  }

  let running: Awaited<typeof started>;
  try {
    running = await started;
  } catch (error) {
    return { kind: "refused", cause: complaintOf(error) };
  }
  const { container, streams } = running;
  if (isTerminal) {
    followSize(container);
    // After Ctrl-Z a harness waits for `fg`, and there is no shell to type that in.
    const wake = (): void => void container.kill({ signal: "SIGCONT" }).catch(() => {});
    process.stdin.on(
      "data",
      (keys: Buffer) => SUSPEND.some((key) => keys.includes(key)) && setTimeout(wake, RETRY_MS),
    );
  }
  const look = (): Promise<Docker.ContainerInspectInfo | null> =>
    patiently(() => engine.ask(() => container.inspect()).catch(nullIfMissing));

  // A connection that ends tells nothing: the work may have ended, or the engine, or both.
  let reading = running.ended;
  const exited = succeeds(container.wait());
  for (let isRepeat = false; ; isRepeat = true) {
    const isRead = await succeeds(reading);
    // Asked along with the connection and never again, so its answer shows that the engine was there throughout.
    const isWhole = isRead && !isRepeat && (await Promise.race([exited, sleep(EXIT_PATIENCE_MS, false)]));
    const state = (await look())?.State;
    if (!state) return { kind: "lost" };
    if (state.Status === "created")
      return { kind: "refused", cause: "the engine went away as it was to start" };
    if (!state.Running) {
      if (!isWhole && !isTerminal) await streams.catchUp();
      if (!isWhole && !state.OOMKilled && ENDED_WITH_ENGINE.includes(state.ExitCode)) return { kind: "lost" };
      return { kind: "exited", code: state.ExitCode, wasOutOfMemory: state.OOMKilled };
    }
    if (isRepeat) await sleep(RETRY_MS);
    reading = isTerminal ? streams.attach(true).then(({ ended }) => ended) : streams.catchUp();
  }
}

async function start(
  engine: Engine,
  order: ContainerOrder,
): Promise<{ container: Docker.Container; streams: ContainerStreams; ended: Promise<void> }> {
  const { image } = order.box.engine;
  const [{ Config }, traits] = await patiently(() =>
    Promise.all([
      engine.ask((docker) => docker.getImage(encodeURIComponent(image)).inspect()),
      findTraits(engine),
    ]),
  );
  // No deadline from here on: a slow engine would still make the container.
  const container = await (await engine.connect()).createContainer(
    containerSpec(order, Config?.Env ?? [], traits),
  );
  const streams = new ContainerStreams(container, order.streams === "terminal");
  if (order.streams === "terminal") process.stdin.setRawMode(true);
  const { ended } = await streams.attach(order.streams !== "log");
  ended.catch(() => {});
  // With no answer it may well have started, and a look will tell.
  await container.start().catch((error: unknown) => {
    if (statusOf(error) !== undefined) throw error;
  });
  return { container, streams, ended };
}

function followSize(container: Docker.Container): void {
  const resize = (): void =>
    void container.resize({ h: process.stdout.rows, w: process.stdout.columns }).catch(() => {});
  process.stdout.on("resize", resize);
  resize();
}

async function patiently<Answer>(request: () => Promise<Answer>): Promise<Answer> {
  for (; ; await sleep(RETRY_MS)) {
    try {
      return await request();
    } catch (error) {
      if (!isWardenError(error, "runtime_unavailable")) throw error;
    }
  }
}
