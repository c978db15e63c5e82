import fs from "node:fs";
import { PRIVATE_FILE } from "@warden/files";
import { BYTES_PAST_LIMIT } from "@warden/run-folder";

const MAX_WAITING_BYTES = 4 * 1024 * 1024;

/** A file that is only appended to. What a full disk refuses waits in memory, and goes on from the very byte. */
export class Spool {
  readonly #file: string;
  readonly #maxBytes: number;
  /** With what is waiting. */
  #size: number;
  #waiting: Buffer[] = [];
  #waitingBytes = 0;
  #isRefused = false;
  #isUnsynced = false;
  #hasOverflowed = false;

  constructor(file: string, maxBytes = Number.POSITIVE_INFINITY) {
    this.#file = file;
    this.#maxBytes = maxBytes;
    this.#size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  }

  get isPastLimit(): boolean {
    return this.#size > this.#maxBytes;
  }

  /** More was waiting than it can hold. It takes nothing further, so that the file ends early and has no hole. */
  get hasOverflowed(): boolean {
    return this.#hasOverflowed;
  }

  add(content: Buffer | string): void {
    this.#hasOverflowed ||= this.#waitingBytes > MAX_WAITING_BYTES && !this.flush();
    // Work that ignores TERM has a grace time, in which it could fill the disk.
    const room = this.#maxBytes + BYTES_PAST_LIMIT - this.#size;
    if (this.#hasOverflowed || room <= 0 || content.length === 0) return;
    const bytes = (typeof content === "string" ? Buffer.from(content) : content).subarray(0, room);
    this.#waiting.push(bytes);
    this.#waitingBytes += bytes.length;
    this.#size += bytes.length;
  }

  /** False if something is still waiting. */
  flush(): boolean {
    try {
      if (this.#waitingBytes > 0) this.#write();
      this.#isRefused = false;
    } catch {
      this.#isRefused = true;
    }
    return !this.#isRefused;
  }

  /** False if the disk has dropped something that it had taken. */
  sync(): boolean {
    if (!this.#isUnsynced) return true;
    this.#isUnsynced = false;
    try {
      const fd = fs.openSync(this.#file, "r");
      try {
        fs.fsyncSync(fd);
      } finally {
        fs.closeSync(fd);
      }
      return true;
    } catch {
      return false;
    }
  }

  #write(): void {
    this.#isUnsynced = true;
    // A retry does not copy the whole backlog again.
    if (!this.#isRefused && this.#waiting.length > 1) this.#waiting = [Buffer.concat(this.#waiting)];
    const fd = fs.openSync(this.#file, "a", PRIVATE_FILE);
    try {
      for (let [next] = this.#waiting; next; [next] = this.#waiting) {
        const written = fs.writeSync(fd, next);
        this.#waitingBytes -= written;
        if (written === next.length) this.#waiting.shift();
        else this.#waiting[0] = next.subarray(written);
      }
    } finally {
      fs.closeSync(fd);
    }
  }
}
