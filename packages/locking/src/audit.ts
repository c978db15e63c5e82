import fs from "node:fs";
import type { DataDir } from "@warden/base/data-dir";
import { openPrivateFile } from "./private-file.ts";

export interface AuditEntry {
  action: string;
  outcome: string;
  [detail: string]: unknown;
}

/** Adds `audit`, `time`, `data_dir`, `uid` and `pid`. Where the log cannot be written, the line goes to stderr. */
export function appendAudit(dataDir: DataDir, entry: AuditEntry): void {
  const line = `${JSON.stringify({
    audit: true,
    time: new Date().toISOString(),
    ...entry,
    data_dir: dataDir.root,
    uid: process.getuid?.(),
    pid: process.pid,
  })}\n`;
  try {
    appendWhole(dataDir.auditLog, line);
  } catch {
    process.stderr.write(line);
  }
}

function appendWhole(file: string, line: string): void {
  const fd = openPrivateFile(file, fs.constants.O_RDWR | fs.constants.O_APPEND);
  try {
    fs.writeFileSync(fd, endsMidLine(fd) ? `\n${line}` : line);
    fs.fdatasyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

// A full disk can cut a line short, and the next must not be joined to it.
function endsMidLine(fd: number): boolean {
  const { size } = fs.fstatSync(fd);
  const last = Buffer.alloc(1);
  return size > 0 && fs.readSync(fd, last, 0, 1, size - 1) === 1 && last.toString() !== "\n";
}
