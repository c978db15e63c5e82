import type { Socket } from "node:net";
import { hostRuleOf } from "@warden/base";

const USUAL_PORT = 1080;

export function isSocks(proxy: URL | null): boolean {
  return proxy?.protocol.startsWith("socks") ?? false;
}

export async function connectBySocks(
  proxy: URL,
  { host, port }: { host: string; port: number },
): Promise<Socket> {
  const { SocksClient } = await import("socks");
  const [userId, password] = [proxy.username, proxy.password].map(decodeURIComponent);
  const type = proxy.protocol.startsWith("socks4") ? 4 : 5;
  const { socket } = await SocksClient.createConnection({
    command: "connect",
    proxy: { host: hostRuleOf(proxy).host, port: Number(proxy.port || USUAL_PORT), type, userId, password },
    destination: { host, port },
  });
  return socket;
}
