import fs from "node:fs";
import { onTestFinished } from "vitest";
import { harnessBin, setUpHarnesses } from "../harnesses.ts";
import { startModelServer } from "../model-server/server.ts";
import { Fleet } from "./fleet.ts";

/** A started fleet whose real harnesses talk to the scripted model server, and a repository for them. */
export async function withAgents({ host, scripts, aside, accepts, launcher, ...options } = {}) {
  const model = await startModelServer({ host, scripts, aside, accepts });
  onTestFinished(() => model.close());
  const fleet = new Fleet(options);
  fleet.launcher = launcher ?? fleet.launcher;
  fs.mkdirSync(fleet.file("tmp"));
  Object.assign(fleet.env, setUpHarnesses(fleet.home, model.url), {
    PATH: `${harnessBin()}:${fleet.env.PATH}`,
    TMPDIR: fleet.file("tmp"),
  });
  await fleet.start();
  return { fleet, model, repo: fleet.repo() };
}
