import fs from "node:fs";
import { PRIVATE_FILE } from "@warden/files";
import { destination, type Logger, multistream, pino, stdTimeFunctions } from "pino";

const ROTATE_AT_BYTES = 10 * 1024 * 1024;
const OLD_LOGS_KEPT = 3;
const BACKLOG_BYTES = 1024 * 1024;

/** JSON lines in `file`, with the older ones in `file.1` to `file.3`; on stderr too if `echo` is set. */
export function createLog(file: string, echo: boolean, rotateAtBytes = ROTATE_AT_BYTES): Logger {
  // Writes are synchronous, so that the last lines before a crash reach the file.
  const sink = destination({ dest: file, sync: true, mode: PRIVATE_FILE, maxLength: BACKLOG_BYTES });
  // A log that cannot be written must not stop the daemon. The `disk` check reports the cause.
  sink.on("error", () => {});
  let size = fs.statSync(file).size;

  function write(line: string): void {
    if (size >= rotateAtBytes) {
      size = 0;
      if (shiftOldLogs(file)) sink.reopen();
    }
    size += Buffer.byteLength(line);
    sink.write(line);
  }

  return pino(
    {
      base: { pid: process.pid },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    multistream([{ stream: { write } }, ...(echo ? [{ stream: process.stderr }] : [])]),
  );
}

function shiftOldLogs(file: string): boolean {
  try {
    for (let age = OLD_LOGS_KEPT; age >= 1; age--) {
      const newer = age === 1 ? file : `${file}.${age - 1}`;
      if (fs.existsSync(newer)) fs.renameSync(newer, `${file}.${age}`);
    }
    return true;
  } catch {
    return false;
  }
}
