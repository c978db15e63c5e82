import type { FileHandle } from "node:fs/promises";
import { GENESIS, type Link, unseal } from "./chain.ts";

export interface Scan {
  /** The last line of the unbroken chain. */
  last: Link | null;
  /** Where that line ends. */
  end: number;
  fault: Fault | null;
}

export interface Fault {
  kind: "altered" | "missing" | "torn";
  line: number;
  message: string;
}

const NEWLINE = 10;
// No entry is this long, so a file that is no audit log is not read whole in search of a line's end.
const MAX_LINE_BYTES = 16 * 1024 * 1024;

/** Follows the chain from the first line, as far as it holds. */
export async function scanLog(file: FileHandle, onLink: (link: Link) => void = () => {}): Promise<Scan> {
  let last: Link | null = null;
  let end = 0;
  let rest = Buffer.alloc(0);
  for await (const chunk of file.createReadStream({ start: 0, autoClose: false })) {
    rest = Buffer.concat([rest, chunk]);
    for (let length = rest.indexOf(NEWLINE); length >= 0; length = rest.indexOf(NEWLINE)) {
      const link = unseal(rest.subarray(0, length));
      const fault = faultOf(link, last);
      if (fault || !link) return { last, end, fault };
      onLink(link);
      last = link;
      end += length + 1;
      rest = rest.subarray(length + 1);
    }
    if (rest.length > MAX_LINE_BYTES) return { last, end, fault: faultOf(null, last) };
  }
  if (rest.length === 0) return { last, end, fault: null };
  // With no whole line to vouch for it, the file may be something else of the user's.
  const isOurs =
    last !== null ||
    '{"seq":1,'.startsWith(rest.subarray(0, 9).toString()) ||
    rest.every((byte) => byte === 0);
  const line = (last?.seq ?? 0) + 1;
  return {
    last,
    end,
    fault: isOurs ? { kind: "torn", line, message: `line ${line} is incomplete` } : faultOf(null, last),
  };
}

function faultOf(link: Link | null, before: Link | null): Fault | null {
  const line = (before?.seq ?? 0) + 1;
  if (!link)
    return { kind: "altered", line, message: `line ${line} was altered: it does not match its hash` };
  if (link.seq > line)
    return {
      kind: "missing",
      line,
      message: `line ${line} is missing: entry ${link.seq} stands in its place`,
    };
  if (link.seq !== line)
    return { kind: "altered", line, message: `line ${line} was inserted: it repeats entry ${link.seq}` };
  if (link.prev === (before?.hash ?? GENESIS)) return null;
  const rewritten = Math.max(1, line - 1);
  return {
    kind: "altered",
    line: rewritten,
    message: `line ${rewritten} was altered: line ${line} was written after another`,
  };
}
