import { countOf } from "@warden/base";
import type { Step } from "../step.ts";
import { releaseWitnesses, startWitnesses } from "../witnesses.ts";

export const startRuns: Step = {
  name: "start runs",
  doing: "starting a daemon and its runs",
  async take(fleet) {
    await fleet.startDaemon();
    await startWitnesses(fleet);
    const { version } = (await fleet.health()).tmux;
    return `${countOf(fleet.witnesses.length, "run")} are printing numbered lines, under tmux ${version}`;
  },
};

export const finishRuns: Step = {
  name: "finish runs",
  doing: "letting the runs finish",
  async take(fleet) {
    const lines = await releaseWitnesses(fleet);
    await fleet.until("no pane or process is leaked", async () =>
      (await fleet.health()).checks.some(({ name, status }) => name === "leaks" && status === "ok"),
    );
    return `each ran once and succeeded, with all ${lines} in order; nothing leaked`;
  },
};
