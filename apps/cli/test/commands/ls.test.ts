import { awaitFile, inTerminal, lines, startFleet } from "@warden/test-kit";
import stringWidth from "string-width";
import { expect, test } from "vitest";

test("ls shows every open run and the ten that closed last, and counts the rest", async () => {
  const fleet = await startFleet();
  const oldest = await fleet.sh(awaitFile("go"));
  await fleet.batch(Array.from({ length: 12 }, () => ({ tags: ["quick"], command: ["true"] })));
  await fleet.ok(["wait", ...(await fleet.get("/api/v1/runs?tag=quick")).runs.map(({ id }) => id)]);
  const open = await fleet.sh("sleep 300");
  fleet.touch("go");
  await fleet.closed(oldest);

  const { runs, total } = await fleet.json(["ls"]);
  expect([runs.length, total, runs[0].id, runs[1].id]).toEqual([11, 14, open, oldest]);
  expect(lines((await fleet.ok(["ls"])).stdout).at(-1)).toBe("3 more; see them with --all");
  const sizes = async (...flags) =>
    Object.values(await fleet.json(["ls", ...flags])).map((value) => value.length ?? value);
  expect(await sizes("--all")).toEqual([14, 14]);
  expect(await sizes("--open")).toEqual([1, 1]);
  expect(await sizes("--tag", "quick", "--state", "succeeded", "--limit", "11")).toEqual([11, 12]);
  expect(await sizes("--state", "failed")).toEqual([0, 0]);
});

test("a table fits its terminal, has colour only there, and takes no escape code from a run", async () => {
  const fleet = await startFleet();
  const hostile = "\x1b]0;title\x07\x1b[41mred\x9b2J\r\nnext";
  await fleet.closed(await fleet.post({ name: hostile, tags: [hostile], command: ["true", hostile] }));
  await fleet.closed(
    await fleet.post({ name: "日本語の名前".repeat(9), command: ["false", "long ".repeat(60)] }),
  );

  for (const args of [
    ["ls"],
    ["show", hostile],
    ["events", hostile],
    ["ls", "--json"],
    ["show", `${hostile}!`],
  ]) {
    const { stdout, stderr } = await fleet.spawn(args).done;
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  }
  for (const width of [44, 80]) {
    const rows = lines(await inTerminal(fleet, ["ls"], { width }).shows(/exit 0/));
    expect(rows).toHaveLength(4);
    expect(Math.max(...rows.map((row) => stringWidth(row)))).toBeLessThanOrEqual(width);
  }
  for (const [env, hasColour] of [
    [{}, true],
    [{ NO_COLOR: "1" }, false],
  ]) {
    const terminal = inTerminal(fleet, ["ls"], { env });
    await terminal.shows(/exit 0/);
    expect(terminal.screen("-e").includes("\x1b[")).toBe(hasColour);
  }
});

test("a long wait shows progress, and Ctrl-C leaves the run going", async () => {
  const fleet = await startFleet();
  const terminal = inTerminal(fleet, ["run", "--wait", "--name", "slow", "--", "sleep", "300"]);
  await terminal.shows(/waiting for \w+ \(slow\): running/);
  terminal.type("C-c");
  await terminal.shows(/no longer waiting.*\n\[exit 130\]/);
  expect((await fleet.show("slow")).state).toBe("running");
});

test("a closed pipe is no error, a full output is one, and logs can be JSON", async () => {
  const fleet = await startFleet();
  const { id } = await fleet.closed(await fleet.sh("seq 500000; echo é"));
  const prefix = ["bash", "-o", "pipefail", "-c", '"$@" | head -n 1', "bash"];
  expect(await fleet.ok(["logs", id], { prefix })).toMatchObject({ stdout: "1\n", stderr: "" });
  const full = await fleet.spawn(["logs", id], { prefix: ["sh", "-c", '"$@" >/dev/full', "sh"] }).done;
  expect(full).toMatchObject({ code: 1, stderr: expect.stringContaining("cannot write to standard output") });
  expect(await fleet.json(["logs", id, "--tail", "2"])).toEqual({ id, text: "500000\né\n" });
});
