import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export type Env = Record<string, string>;

/** A folder, a bare environment, and whatever was started in them. All of it goes when the work ends. */
export class Scratch {
  readonly dir: string;
  // Variables such as NODE_EXTRA_CA_CERTS slow every Node alike, which would flatter the ratios.
  readonly env: Env;
  private readonly cleanUps: (() => unknown)[] = [];

  private constructor(private readonly parent: Scratch | undefined) {
    this.dir = fs.mkdtempSync(path.join(parent?.dir ?? os.tmpdir(), "warden-bench-"));
    this.env = { PATH: process.env.PATH ?? "", HOME: this.dir, TMPDIR: this.dir };
  }

  /** With a parent, the files stay until that goes: ext4 is slow to make files just after many were deleted. */
  static async during<Result>(
    work: (scratch: Scratch) => Promise<Result>,
    parent?: Scratch,
  ): Promise<Result> {
    const scratch = new Scratch(parent);
    // The daemons are detached, so Ctrl-C does not reach them.
    const onInterrupt = (): void => void scratch.remove().finally(() => process.exit(130));
    process.prependOnceListener("SIGINT", onInterrupt);
    try {
      return await work(scratch);
    } finally {
      process.off("SIGINT", onInterrupt);
      await scratch.remove();
    }
  }

  /** The last one added is the first to run. */
  atEnd(cleanUp: () => unknown): void {
    this.cleanUps.unshift(cleanUp);
  }

  write(name: string, content: string): string {
    const file = path.join(this.dir, name);
    fs.writeFileSync(file, content);
    return file;
  }

  /** Gives its standard output. Any exit but 0 is an error, so that a failure is never timed as a success. */
  async run([program = "", ...args]: string[], env: Env = {}): Promise<string> {
    const child = spawn(program, args, {
      cwd: this.dir,
      env: { ...this.env, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [output, errors]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on("data", (chunk) => output.push(chunk));
    child.stderr.on("data", (chunk) => errors.push(chunk));
    const [code] = await once(child, "close");
    if (code !== 0)
      throw new Error(`${[program, ...args].join(" ")} exited with ${code}: ${errors.join("")}`);
    return Buffer.concat(output).toString();
  }

  private async remove(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0)) {
      await Promise.resolve().then(cleanUp).catch(console.error);
    }
    if (!this.parent) await fs.promises.rm(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}
