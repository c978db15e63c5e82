import { fileURLToPath } from "node:url";
import { toWardenError } from "@warden/base";
import { locateDataDir } from "@warden/base/data-dir";
import { findOwner } from "@warden/locking";
import type { OfflineMessage, OfflineRequest, OfflineTools } from "@warden/protocol";
import { advise } from "../../runs/store/damage.ts";
import { progressText } from "../../runs/store/progress-text.ts";
import { checkConfig } from "./check-config.ts";
import { copyStore } from "./copy-store.ts";
import { diagnose } from "./diagnose.ts";
import { dryRunEither, repairEither } from "./either-store.ts";
import { reconcileMembership } from "./reconcile-membership.ts";
import { stopDaemon } from "./stop-daemon.ts";
import type { ToolContext } from "./tool-context.ts";

type Tools = {
  [Name in keyof OfflineTools]: (
    context: ToolContext,
    input: OfflineTools[Name]["input"],
  ) => Promise<OfflineTools[Name]["result"]>;
};

const TOOLS: Tools = {
  owner: async ({ dataDir }) => findOwner(dataDir),
  stop: async ({ dataDir }, { answeringPid }) => ({ pid: await stopDaemon(dataDir, answeringPid) }),
  diagnose,
  checkConfig,
  copyStore,
  async dryRun(context, input) {
    const report = await dryRunEither(context, input);
    return { ...report, findings: advise(context.dataDir, report.findings) };
  },
  async repair(context, input) {
    const report = await repairEither(context, input);
    // The advised command repeats `--keep` only until that choice has been carried out, after which it would be
    // refused.
    const isPending = report.collections.every(({ status }) => status !== "repaired");
    return { ...report, findings: advise(context.dataDir, report.findings, isPending ? input.keep : {}) };
  },
  reconcileMembership,
};

/** Runs one tool that needs no daemon. The client starts this as a child, so that it never loads the store itself. */
export function offlineMain(verifierScript: URL): void {
  process.umask(0o077);
  // A repair that went on unseen would hold the lock against the command that comes to finish it.
  process.on("disconnect", () => process.exit(1));
  process.once("message", ({ tool, dataDir, input }: OfflineRequest) => {
    const say = (progress: string): void => void process.send?.({ progress }, () => {});
    const context: ToolContext = {
      dataDir: locateDataDir(dataDir),
      verifier: [process.execPath, fileURLToPath(verifierScript)],
      onProgress: (progress) => say(progressText(progress)),
      say,
    };
    TOOLS[tool](context, input as never).then(
      (result) => reply({ result }),
      (error: unknown) => reply({ error: toWardenError(error).toBody() }),
    );
  });
}

function reply(message: OfflineMessage): void {
  process.send?.(message, () => process.exit(0));
}
