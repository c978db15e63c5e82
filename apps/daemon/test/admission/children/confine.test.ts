import { expect, test } from "vitest";
import { lentBy, withShares } from "../../../src/admission/children/cap-shares.ts";
import { confineHosts } from "../../../src/admission/children/confine-network.ts";
import { confineOptions } from "../../../src/admission/children/confine-options.ts";
import { confinePlace } from "../../../src/admission/children/confine-place.ts";
import { confineWork } from "../../../src/admission/children/confine-work.ts";

const git = { repo: "/repo", base: "abc", workspace: "/workspaces/p" };
const sandboxed = {
  runtime: "docker",
  image: "small",
  network: "none",
  sandboxed: true,
  project: null,
  cwd: "/repo",
  git,
  internal: {
    subdirectory: "src",
    asked: { options: { timeout: 5, image: "small", network: "none" } },
    delivery: { push: true, pr: false },
  },
};

test("a child inherits its parent's limits, and may only narrow them", () => {
  expect(confineOptions({ push: false }, sandboxed)).toEqual({
    runtime: "docker",
    image: "small",
    network: "none",
    push: false,
    pr: false,
    land: false,
    watch: false,
  });
  expect(confineOptions({ push: true }, sandboxed).push).toBe(true);
  for (const wider of [
    { runtime: "local" },
    { image: "big" },
    { network: "open" },
    { network: "allowlist" },
    { allow_hosts: ["a.test"] },
    { pr: true },
    { watch: true },
    { issue: 1 },
    { mounts: ["/"] },
  ]) {
    expect(() => confineOptions(wider, sandboxed), JSON.stringify(wider)).toThrow("a child run cannot");
  }
});

test("an open container does not reach this machine's loopback, so neither does its child", () => {
  const open = { ...sandboxed, network: "open" };
  for (const host of ["127.0.0.1:5432", "127.1", "[::1]", "[::ffff:127.0.0.1]"])
    expect(() => confineOptions({ network: "allowlist", allow_hosts: [host] }, open)).toThrow(
      "a child run cannot",
    );
  const planned = { network: "allowlist", allow_hosts: ["127.0.0.1:5432", "a.test"] };
  expect(confineHosts(planned, {}, open).allow_hosts).toEqual(["a.test"]);
});

test("nothing that a sandbox names becomes a path or a variable on the host", async () => {
  const caller = { cwd: "/etc", env: {}, umask: 0 };
  expect(await confinePlace({}, { repo: "." }, sandboxed, caller)).toEqual({
    spec: { repo: "/repo", base: "abc" },
    subdirectory: "src",
  });
  const inFolder = { ...sandboxed, git: null };
  expect((await confinePlace({}, {}, inFolder, caller)).spec).toEqual({ cwd: "/repo" });
  for (const parent of [sandboxed, inFolder]) {
    for (const asked of [
      { cwd: "link" },
      { repo: "/repo/nested" },
      { base: "other" },
      { include_dirty: true },
    ]) {
      await expect(confinePlace({}, asked, parent, caller)).rejects.toThrow("a child run cannot");
    }
  }
  const shell = { name: "shell", harness: "shell", env: {} };
  expect(() => confineWork({ env: { PATH: "/x" } }, shell, sandboxed, null)).toThrow("inside a sandbox");
});

test("an open child holds its whole cap, and a closed one what it and its own children hold", () => {
  const run = (id, parent_id, max_usd, cost_usd, ended_at) => ({
    id,
    parent_id,
    max_usd,
    cost_usd,
    ended_at,
    started_at: "t",
  });
  expect(lentBy("p", [run("a", "p", 4, 1, null), run("b", "a", 2, 1, null)])).toBe(4);
  expect(lentBy("p", [run("a", "p", 4, 1, "t"), run("b", "a", 2, 1, null)])).toBe(3);
  expect(lentBy("p", [run("command", "p", null, null, "t"), run("b", "command", 2, 2.5, null)])).toBe(2.5);
  expect(lentBy("p", [run("unknown", "p", 4, null, "t")])).toBe(4);
});

test("children that ask for no cap share half of what the others leave", () => {
  const specs = [{ prompt: "a", max_usd: 2 }, { prompt: "b" }, { prompt: "c" }, { command: ["true"] }];
  expect(withShares(specs, 10).map(({ max_usd }) => max_usd)).toEqual([2, 2, 2, undefined]);
  expect(() => withShares(specs, 2)).toThrow("of which $2 is left, and this asks for $2");
  expect(withShares([{ command: ["true"] }], 0)).toHaveLength(1);
});
