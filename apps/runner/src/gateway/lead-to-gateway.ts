import fs from "node:fs";
import path from "node:path";
import { GATEWAY_FOLDER, GATEWAY_ORIGIN, INSIDE } from "@warden/run-folder";
import type { Site } from "../attempt.ts";

const PROGRAMS = "bin";

/** Writes the gateway's folder, and gives the attempt with the gateway's address in its variables and arguments. */
export function leadToGateway<Each extends Site>(attempt: Each, origin: string): Each {
  const { folder, task } = attempt;
  if (!task.gateway) return attempt;
  const seenAt = task.box ? INSIDE.gateway : folder.gateway;
  const fill = (text: string): string =>
    text.replaceAll(GATEWAY_ORIGIN, origin).replaceAll(GATEWAY_FOLDER, () => seenAt);

  for (const [name, content] of Object.entries(task.gateway.files)) {
    const file = path.join(folder.gateway, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, fill(content));
    // Root's containers are another user. The attempt's folder stays private.
    for (const each of [path.dirname(file), file]) fs.chmodSync(each, 0o755);
  }
  const env = Object.fromEntries(Object.entries(attempt.env).map(([name, value]) => [name, fill(value)]));
  const hasPrograms = Object.keys(task.gateway.files).some((name) => path.dirname(name) === PROGRAMS);
  const first = hasPrograms ? [path.join(seenAt, PROGRAMS)] : [];
  if (env.PATH !== undefined) env.PATH = [...first, env.PATH].join(":");
  const box = task.box && { ...task.box, searchPath: [...first, ...task.box.searchPath] };
  return {
    ...attempt,
    env,
    task: { ...task, box, gateway: { ...task.gateway, args: task.gateway.args.map(fill) } },
  };
}
