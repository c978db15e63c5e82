import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../lib/root.mjs";

const PAGES = [
  ...fs.readdirSync(ROOT),
  ...fs.readdirSync(path.join(ROOT, "docs"), { recursive: true }).map((name) => path.join("docs", name)),
].filter((name) => name.endsWith(".md"));

const proseOf = (page) => fs.readFileSync(path.join(ROOT, page), "utf8").replace(/^ *```.*?^ *```/gms, "");
const exists = (file) => fs.existsSync(path.join(ROOT, file));

function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

/** The matches of `pattern`, in all pages, that `isSound` turns down. There must be some to look at. */
function faultsOf(pattern, isSound) {
  const found = PAGES.flatMap((page) => [...proseOf(page).matchAll(pattern)].map(([, text]) => [page, text]));
  expect(found.length).toBeGreaterThan(0);
  return found.filter(([page, text]) => !isSound(page, text));
}

test("each link leads to a file, and to a heading in it", () => {
  const broken = faultsOf(/\]\((?!\w+:)([^)]+)\)/g, (page, link) => {
    const [file, anchor] = link.split("#");
    const target = file === "" ? page : path.join(path.dirname(page), file);
    return exists(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("each path of the repository that a page names is there", () => {
  // Capitals stand for a name of the reader's choice.
  const paths = /`((?:apps|packages|tooling|deploy)\/[a-z\d./-]*)`/g;
  expect(faultsOf(paths, (_page, file) => exists(file))).toEqual([]);
});
