// This runs inside a visit's sandbox, beside its command. It only ever connects outwards, to a socket that the sandbox cannot
// replace, so the host never follows a path that the sandbox has chosen.

import fs from "node:fs";
import net from "node:net";
import readline from "node:readline";

const LOOK_EVERY_MS = 250;
const LISTENING = /^\s*\d+: \w+:(\w+) \S+ 0A /gm;

/**
 * Tells the runner of each port on which a server begins to listen, a line each on a first connection. For each line that comes
 * back, it joins that server to a new connection. Each connection begins with a port, which is 0 for the first.
 */
export function serveInlet(socket: string): void {
  const control = net.connect(socket).on("error", () => {});
  control.on("close", () => process.exit()).write(headerOf(0));
  const told = new Set<number>();
  setInterval(() => {
    for (const port of listeningPorts().filter((each) => !told.has(each))) {
      told.add(port);
      control.write(`${port}\n`);
    }
  }, LOOK_EVERY_MS);
  readline.createInterface(control).on("line", (line) => join(socket, Number(line)));
}

function join(socket: string, port: number): void {
  const outside = net.connect({ path: socket, allowHalfOpen: true });
  outside.write(headerOf(port));
  // A server on `localhost` may listen on either address alone, and the sandbox may have no hosts file.
  const lookup: net.LookupFunction = (_name, _options, found) =>
    found(null, [
      { address: "127.0.0.1", family: 4 },
      { address: "::1", family: 6 },
    ]);
  const server = net.connect({
    host: "localhost",
    port,
    lookup,
    autoSelectFamily: true,
    allowHalfOpen: true,
  });
  outside.pipe(server).pipe(outside);
  outside.on("error", () => server.destroy());
  server.on("error", () => outside.destroy());
}

function headerOf(port: number): Buffer {
  return Buffer.from([port >> 8, port & 0xff]);
}

function listeningPorts(): number[] {
  const tables = ["/proc/net/tcp", "/proc/net/tcp6"].filter((file) => fs.existsSync(file));
  const text = tables.map((file) => fs.readFileSync(file, "utf8")).join("\n");
  return [...text.matchAll(LISTENING)].map(([, port = ""]) => Number.parseInt(port, 16));
}
