import { execFile, execFileSync } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { markInCommand } from "./mark.ts";
import type { ProcessInfo, ProcessTable } from "./table.ts";

const PS = "/bin/ps";
const DEADLINE_MS = 10_000;
// A start time is compared as text, so it must not depend on the reader's language or zone.
const PLAIN_OUTPUT = { LC_ALL: "C", TZ: "UTC" };
const COLUMNS = ["pid", "ppid", "pgid", "stat", "tty", "lstart", "command"].flatMap((name) => [
  "-o",
  `${name}=`,
]);
const ROW = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\S+) +(\w{3} \w{3} +\d+ [\d:]{8} \d{4}) +(.*)$/;

/** macOS, and any system with a `ps` and no /proc. Start times are exact to the second. */
export function psTable(): ProcessTable {
  const isMac = process.platform === "darwin";
  const withEnvironment = isMac ? "-E" : "e";
  const bootId = readBootId(isMac);

  async function select(...which: string[]): Promise<ProcessInfo[]> {
    const rows = (await ps(...which, "-ww", withEnvironment, ...COLUMNS)).split("\n").flatMap(parseRow);
    // This process is always selected, so a list without it is a failed look and not an empty one.
    if (!rows.some(({ pid }) => pid === process.pid)) throw new Error(`${PS} did not list this process`);
    return rows;
  }

  return {
    bootId: () => bootId,
    inspect: async (pid) =>
      (await select("-p", `${pid},${process.pid}`)).find((row) => row.pid === pid) ?? null,
    list: () => select("-A"),
    isMarkAlive: () => null,
    async executable(pid) {
      const program = (await ps("-p", String(pid), "-ww", "-o", isMac ? "comm=" : "exe=")).trim();
      return { path: program, pinned: program };
    },
    async usage(pid) {
      const clock = (await ps("-p", String(pid), "-o", "time=")).trim();
      return { cpuSeconds: parseCpuTime(clock), descriptors: null, descriptorLimit: null };
    },
    shellStartTime: `started=$(LC_ALL=C TZ=UTC ${PS} -p $$ -o lstart=)`,
    parseStartTime: normalizeTime,
  };
}

async function ps(...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(PS, args, {
    env: PLAIN_OUTPUT,
    timeout: DEADLINE_MS,
    killSignal: "SIGKILL",
    maxBuffer: 256 * 1024 * 1024,
  });
  return stdout;
}

function parseRow(line: string): ProcessInfo[] {
  const [, pid, parent, group, state = "", tty = "", started = "", command = ""] = ROW.exec(line) ?? [];
  if (!pid || state.startsWith("Z")) return [];
  return [
    {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      startTime: normalizeTime(started),
      name: path.basename(command.split(" ", 1)[0] ?? ""),
      stopped: state.startsWith("T"),
      hasTerminal: !tty.startsWith("?"),
      mark: markInCommand(command),
    },
  ];
}

function normalizeTime(started: string): string {
  return started.trim().replace(/ +/g, " ");
}

/** `[days-][hours:]minutes:seconds` */
function parseCpuTime(clock: string): number {
  const [time = "", days = "0"] = clock.split("-").reverse();
  return Number(days) * 86_400 + time.split(":").reduce((total, part) => total * 60 + Number(part), 0);
}

function readBootId(isMac: boolean): string {
  const [program, args] = isMac
    ? ["/usr/sbin/sysctl", ["-n", "kern.bootsessionuuid"]]
    : [PS, ["-p", "1", "-o", "lstart="]];
  const output = execFileSync(program, args, { env: PLAIN_OUTPUT, timeout: DEADLINE_MS, encoding: "utf8" });
  return output.trim().replace(/\W+/g, "-");
}
