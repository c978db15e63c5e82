import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { type Fleet, scratchDir } from "@warden/test-kit";
import { listen } from "@warden/test-kit/backends";

export interface Registry {
  port: number;
  requests: http.IncomingMessage[];
}

const WHEEL = "greeting-1.0-py3-none-any.whl";
const MAKE_WHEEL = `
import zipfile
with zipfile.ZipFile("${WHEEL}", "w") as wheel:
    wheel.writestr("greeting.py", "print('installed')")
    wheel.writestr("greeting-1.0.dist-info/METADATA", "Metadata-Version: 2.1\\nName: greeting\\nVersion: 1.0\\n")
    wheel.writestr("greeting-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
    wheel.writestr("greeting-1.0.dist-info/RECORD", "")
`;

/** An npm registry on loopback, which has every package. Each prints "installed". */
export async function startNpmRegistry(): Promise<Registry> {
  const dir = scratchDir();
  fs.mkdirSync(path.join(dir, "package"));
  fs.writeFileSync(path.join(dir, "package/index.js"), "console.log('installed')");
  return serve(({ url = "", headers, socket }) => {
    const [, name = "", isTarball] = /^\/(.*?)(\/-\/.*)?$/.exec(decodeURIComponent(url)) ?? [];
    const manifest = { name, version: "1.0.0" };
    fs.writeFileSync(path.join(dir, "package/package.json"), JSON.stringify(manifest));
    if (isTarball) return execFileSync("tar", ["-cz", "package"], { cwd: dir });
    const isBehindTls = !headers.host?.endsWith(`:${socket.localPort}`);
    const dist = { tarball: `${isBehindTls ? "https" : "http"}://${headers.host}/${name}/-/1.0.0.tgz` };
    return JSON.stringify({
      name,
      "dist-tags": { latest: "1.0.0" },
      versions: { "1.0.0": { ...manifest, dist } },
    });
  });
}

/** A Python index on loopback, whose package `greeting` prints "installed". */
export async function startPipIndex(): Promise<Registry> {
  const dir = scratchDir();
  execFileSync("python3", ["-c", MAKE_WHEEL], { cwd: dir });
  return serve(({ url }) =>
    url?.endsWith(".whl")
      ? fs.readFileSync(path.join(dir, WHEEL))
      : `<!DOCTYPE html><a href="/${WHEEL}">${WHEEL}</a>`,
  );
}

export async function serve(reply: (request: http.IncomingMessage) => string | Buffer): Promise<Registry> {
  const requests: http.IncomingMessage[] = [];
  const server = http.createServer((request, response) => {
    requests.push(request);
    response.setHeader("content-type", "text/html").end(reply(request));
  });
  return { port: await listen(server), requests };
}

/** Writes a config file of the user's. */
export function writeInHome(fleet: Fleet, name: string, ...lines: string[]): void {
  fs.mkdirSync(path.dirname(path.join(fleet.home, name)), { recursive: true });
  fs.writeFileSync(path.join(fleet.home, name), `${lines.join("\n")}\n`);
}
