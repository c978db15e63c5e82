import { once } from "node:events";
import type { Duplex, Readable } from "node:stream";
import type Docker from "dockerode";

const HEADER_BYTES = 8;

/** Joins this process's standard streams to a container's, and keeps count, so that a new connection repeats nothing. */
export class ContainerStreams {
  private readonly passedOn = [0, 0, 0];

  constructor(
    private readonly container: Docker.Container,
    private readonly isTerminal: boolean,
  ) {}

  /** Resolves once it is connected, to the end of that connection. */
  async attach(hasInput: boolean): Promise<{ ended: Promise<void> }> {
    const { id, modem } = this.container;
    // `container.attach` sends its options as a body too, which the engine may take for the first input.
    const request = {
      method: "POST",
      path: `/containers/${id}/attach?`,
      file: Buffer.alloc(0),
      hijack: true,
      isStream: true,
      options: { stream: true, stdin: hasInput, stdout: true, stderr: true },
      statusCodes: { 200: true },
    };
    const link = await new Promise<Duplex>((resolve, reject) =>
      modem.dial(request, (error: Error | null, socket: unknown) =>
        error ? reject(error) : resolve(socket as Duplex),
      ),
    );
    if (hasInput) process.stdin.pipe(link);
    return { ended: this.copy(link).finally(() => process.stdin.unpipe(link)) };
  }

  /** From the engine's log, starting where the last connection left off. */
  async catchUp(): Promise<void> {
    await this.copy((await this.container.logs({ follow: true, stdout: true, stderr: true })) as Readable);
  }

  private async copy(link: Readable): Promise<void> {
    if (this.isTerminal) {
      for await (const chunk of link) await write(process.stdout, chunk);
      return;
    }
    const position = [0, 0, 0];
    for await (const { stream, bytes } of framesOf(link)) {
      const [start = 0, passedOn = 0] = [position[stream], this.passedOn[stream]];
      position[stream] = start + bytes.length;
      this.passedOn[stream] = Math.max(passedOn, start + bytes.length);
      await write(
        stream === 1 ? process.stdout : process.stderr,
        bytes.subarray(Math.max(0, passedOn - start)),
      );
    }
  }
}

// The library's own splitter does not wait for a slow reader.
async function* framesOf(link: Readable): AsyncGenerator<{ stream: number; bytes: Buffer }> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of link) {
    held = Buffer.concat([held, chunk]);
    while (held.length >= HEADER_BYTES && held.length >= HEADER_BYTES + held.readUInt32BE(4)) {
      const end = HEADER_BYTES + held.readUInt32BE(4);
      yield { stream: held.readUInt8(0), bytes: held.subarray(HEADER_BYTES, end) };
      held = held.subarray(end);
    }
  }
}

async function write(target: NodeJS.WriteStream, bytes: Buffer): Promise<void> {
  if (bytes.length > 0 && !target.write(bytes)) await once(target, "drain");
}
