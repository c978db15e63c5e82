import { spawn } from "node:child_process";
import { once } from "node:events";
import { SetupError } from "./errors.mjs";
import { ROOT } from "./root.mjs";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Standard input and output belong to the warden command that follows the set-up. */
const TO_STDERR = ["ignore", 2, 2];

/** Whether the command exits 0. A signal to this process goes to the command, and then ends this one too. */
export async function succeeds([program, ...args], { env, cwd = ROOT, stdio = TO_STDERR }) {
  const child = spawn(program, args, { env, cwd, stdio });
  let received;
  function forward(signal) {
    received = signal;
    child.kill(signal);
  }
  for (const signal of SIGNALS) process.on(signal, forward);
  try {
    const [code] = await once(child, "exit");
    return code === 0;
  } finally {
    for (const signal of SIGNALS) process.off(signal, forward);
    if (received) process.kill(process.pid, received);
  }
}

export async function mustSucceed(what, command, options) {
  if (await succeeds(command, options)) return;
  throw new SetupError(`could not ${what}`, "fix what the lines above report, then run this again");
}
