import fs from "node:fs";
import path from "node:path";
import { read, scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { copyTree } from "../../src/kubernetes/tree/copy-tree.ts";
import { FolderTree } from "../../src/kubernetes/tree/folder-tree.ts";

function twoFolders() {
  const dir = scratchDir();
  const [a, b] = ["a", "b"].map((name) => path.join(dir, name));
  for (const folder of [a, b]) fs.mkdirSync(folder);
  const [from, to] = [a, b].map((root) => new FolderTree(root, { staging: path.join(dir, "staging") }));
  return { dir, a, b, from, to };
}

test("a copy matches its original, whatever stood in the way, and sends only what differs", async () => {
  const { dir, a, b, from, to } = twoFolders();
  fs.mkdirSync(`${dir}/outside`);
  fs.symlinkSync(`${dir}/outside`, `${b}/folder`);
  fs.mkdirSync(`${b}/empty/was-a-folder`, { recursive: true });
  fs.writeFileSync(`${b}/deleted`, "x");
  fs.mkdirSync(`${a}/folder`);
  fs.writeFileSync(`${a}/folder/large`, Buffer.alloc(2_500_000, "0123456"));
  fs.writeFileSync(`${a}/empty`, "", { mode: 0o755 });
  fs.writeFileSync(Buffer.from(`${a}/caf\xe9\n`, "latin1"), "not UTF-8");
  fs.symlinkSync("/etc/passwd", `${a}/link`);
  await copyTree(from, to);
  expect(await to.list()).toEqual(await from.list());
  expect([(await to.list()).length, fs.readdirSync(`${dir}/outside`)]).toEqual([5, []]);

  fs.chmodSync(`${a}/empty`, 0o644);
  fs.writeFileSync(`${a}/folder/new`, "new");
  const asked = [];
  const readPieces = from.read.bind(from);
  from.read = (pieces) => {
    asked.push(...pieces.map((piece) => piece.path));
    return readPieces(pieces);
  };
  await copyTree(from, to);
  expect([asked, await to.list()]).toEqual([["folder/new"], await from.list()]);
});

test("a file that changes during a copy is never torn, and git's own are copied again", async () => {
  const { a, b, from, to } = twoFolders();
  fs.mkdirSync(`${a}/.git`);
  fs.writeFileSync(`${b}/busy`, "earlier");
  fs.writeFileSync(`${a}/.git/HEAD`, "one");
  fs.writeFileSync(`${a}/busy`, "0");
  let writes = 0;
  const readPieces = from.read.bind(from);
  from.read = (pieces) => {
    fs.writeFileSync(`${a}/busy`, String(++writes));
    fs.writeFileSync(`${a}/.git/HEAD`, "two");
    return readPieces(pieces);
  };
  await copyTree(from, to);
  expect([read(`${b}/busy`), read(`${b}/.git/HEAD`)]).toEqual(["earlier", "two"]);
});

test.each([
  [[{ kind: "folder", path: "../out" }]],
  [[{ kind: "folder", path: "/out" }]],
  [[{ kind: "folder", path: "\u012e\u012e" }]],
  [
    [
      { kind: "link", path: "up", target: ".." },
      { kind: "folder", path: "up/out" },
    ],
  ],
])("a listing that leads out of the folder is refused whole: %j", async (entries) => {
  const { dir, b, to } = twoFolders();
  fs.writeFileSync(`${b}/kept`, "");
  await expect(to.adopt(entries)).rejects.toThrow("no folder can hold");
  expect([fs.readdirSync(dir), fs.readdirSync(b)]).toEqual([["a", "b"], ["kept"]]);
});
