// An orchestrating run: it speaks to `warden mcp` as an agent would, and prints the result of each merge.
const { execSync, spawn } = require("node:child_process");
const readline = require("node:readline");

const [launcher, stranger] = process.argv.slice(2);
const server = spawn(process.execPath, [launcher, "mcp"], { stdio: ["pipe", "pipe", "inherit"] });
const replies = readline.createInterface(server.stdout)[Symbol.asyncIterator]();
let requests = 0;

async function ask(method, params) {
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++requests, method, params })}\n`);
  return JSON.parse((await replies.next()).value).result;
}

async function call(name, input) {
  const { structuredContent, content } = await ask("tools/call", { name, arguments: input });
  return structuredContent ?? { result: content[0].text.split("\n")[0], conflicts: [] };
}

async function main() {
  const clientInfo = { name: "parent", version: "1" };
  await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  await call("dispatch_run", { name: "red", command: ["sh", "-c", "echo red > a.txt"] });
  await call("dispatch_run", { name: "next", after: "red", command: ["cp", "a.txt", "next"] });
  await call("dispatch_run", { name: "blue", command: ["sh", "-c", "echo blue > a.txt"] });
  await call("wait_for_runs", { ids: ["red", "next", "blue"] });
  execSync("touch own; git add own; git commit -qm Own");
  for (const id of ["red", "red", "next", "blue", stranger]) {
    const { result, conflicts } = await call("merge_child", { id });
    console.log([result, ...conflicts].join(" "));
  }
  execSync("echo both > a.txt; git commit -qam Resolve");
  server.stdin.end();
}

main();
