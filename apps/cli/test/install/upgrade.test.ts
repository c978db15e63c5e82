import fs from "node:fs";
import { VERSION } from "@warden/base";
import { awaitFile, Fleet, installCopy, until } from "@warden/test-kit";
import { expect, test } from "vitest";

test("the daemon needs none of the package's files, says when it is another version, and its copy goes after it", async () => {
  const fleet = new Fleet();
  const root = installCopy(fleet);
  await fleet.start();
  const copies = () => fs.readdirSync(fleet.inData("builds"));
  const [first] = copies();

  fs.rmSync(root, { recursive: true });
  const timed = await fleet.sh(awaitFile(fleet.file("go")), { timeout: "1h" });
  await fleet.running(timed);
  expect((await fleet.api("/metrics")).status).toBe(200);
  expect(await (await fleet.api("/")).text()).toContain("<script");

  installCopy(fleet, { version: "99.0.0" });
  const { stdout, stderr } = await fleet.ok(["ls", "--json"]);
  expect(JSON.parse(stdout).total).toBe(1);
  expect(stderr).toBe(
    `warning: this is warden 99.0.0, and the daemon is ${VERSION}\n` +
      "next step: run `warden daemon restart` where the daemon is, with 99.0.0 installed; runs go on\n",
  );

  const restarted = await fleet.ok(["daemon", "restart", "--json"]);
  fleet.daemon = JSON.parse(restarted.stdout);
  expect([fleet.daemon.version, restarted.stderr]).toEqual(["99.0.0", ""]);
  expect(copies()).toEqual([first, expect.stringMatching(/^99\.0\.0-/)]);
  fleet.touch("go");
  expect((await fleet.closed(timed)).state).toBe("succeeded");
  await until("the old copy has gone", async () => (await fleet.health()) && !copies().includes(first));
  expect(copies()).toHaveLength(1);
});
