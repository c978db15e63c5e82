import net from "node:net";
import readline from "node:readline";
import { LIMITS } from "@warden/protocol";
import { besideInlet } from "@warden/runtimes/for-runner";
import type { Site } from "../attempt.ts";
import { listenInFolder } from "../gateway/listeners.ts";

/** A browser sends the cookies of every server on 127.0.0.1 to all its ports, so a sandbox's server gets an address of its own. */
const HOST = "127.0.0.2";
const SOCKET = "inlet.sock";
const OPTIONS = { allowHalfOpen: true };

/**
 * Lets this machine reach the servers that a visit starts on its own ports, in a sandbox that has a network of its own. Gives
 * the command to run in the place of `argv`.
 */
export async function forwardPorts(
  { task, folder, env }: Site,
  argv: string[],
  say: (text: string) => void,
): Promise<string[]> {
  const first = Number(env.WARDEN_PORT);
  if (!task.box?.relay || !first) return argv;
  /** For each port that is forwarded: the clients that wait for their way in. */
  const waiting = new Map<number, net.Socket[]>();

  function forward(control: net.Socket, port: number): void {
    const isOwn = Number.isInteger(port) && port >= first && port < first + LIMITS.portsOfRun;
    if (!isOwn || waiting.has(port)) return;
    waiting.set(port, []);
    const server = net.createServer(OPTIONS, (client) => {
      waiting.get(port)?.push(client.on("error", () => {}));
      control.write(`${port}\n`);
    });
    server.on("error", ({ message }) => say(`port ${port} stays inside the sandbox: ${message}`));
    server.listen(port, HOST, () => say(`the sandbox's port ${port} is at http://${HOST}:${port}`));
  }

  function accept(inside: net.Socket): void {
    const header: Buffer | null = inside.read(2);
    if (header === null) return void inside.once("readable", () => accept(inside));
    const port = header.length === 2 ? header.readUInt16BE() : -1;
    if (port === 0) {
      const lines = readline.createInterface(inside).on("error", () => {});
      return void lines.on("line", (line) => forward(inside, Number(line)));
    }
    const client = waiting.get(port)?.shift();
    if (!client || client.destroyed) return void inside.destroy();
    client.pipe(inside).pipe(client);
    client.on("error", () => inside.destroy());
    inside.on("error", () => client.destroy());
  }

  const inlet = net.createServer(OPTIONS, (inside) => accept(inside.on("error", () => {})));
  await listenInFolder(inlet, folder.gateway, SOCKET);
  return besideInlet(task.box.relay, SOCKET, argv);
}
