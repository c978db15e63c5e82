import fs from "node:fs";
import { PRIVATE_FILE } from "@warden/files";

const MAX_WAITING_BYTES = 4 * 1024 * 1024;

/** A file that is only appended to. What a full disk refuses waits in memory, and goes on from the very byte. */
export class Spool {
  readonly #file: string;
  readonly #describeLoss: (count: number) => string;
  #waiting: Buffer[] = [];
  #waitingBytes = 0;
  #isRefused = false;
  #lost = 0;

  constructor(file: string, describeLoss: (count: number) => string) {
    this.#file = file;
    this.#describeLoss = describeLoss;
  }

  add(line: string): void {
    if (this.#isRefused && this.#waitingBytes > MAX_WAITING_BYTES) {
      this.#lost += 1;
      return;
    }
    const bytes = Buffer.from(`${line}\n`);
    this.#waiting.push(bytes);
    this.#waitingBytes += bytes.length;
  }

  /** False if something is still waiting. */
  flush(): boolean {
    try {
      if (this.#waitingBytes > 0) this.#write();
    } catch {
      this.#isRefused = true;
      return false;
    }
    this.#isRefused = false;
    if (this.#lost === 0) return true;
    this.add(this.#describeLoss(this.#lost));
    this.#lost = 0;
    return this.flush();
  }

  #write(): void {
    const fd = fs.openSync(this.#file, "a", PRIVATE_FILE);
    let rest = Buffer.concat(this.#waiting);
    try {
      while (rest.length > 0) rest = rest.subarray(fs.writeSync(fd, rest));
    } finally {
      this.#waiting = rest.length > 0 ? [rest] : [];
      this.#waitingBytes = rest.length;
      fs.closeSync(fd);
    }
  }
}
