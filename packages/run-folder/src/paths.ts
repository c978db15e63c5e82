import path from "node:path";

/** The files of one run. Each has one writer, named here. */
export interface RunFolder {
  dir: string;
  /** Daemon: a named run's name, which `warden rescue` shows when there is no store to ask. */
  label: string;
  /** The work: a command's exact bytes, or the transcript that the runner writes for an agent. */
  output: string;
  /** Runner: all that an interactive run wrote to its terminal. */
  terminal: string;
  /** Daemon: the numbered events. */
  events: string;
  /** Runner: there once a person has approved the command, if that had to be asked. */
  approved: string;
  /** Daemon: the files that were attached to the task, which a sandbox may only read. */
  attachments: string;
  /** Runner: the hosts that a person has allowed or denied to this run. */
  hostAnswers: string;
  /** Runner: there once the set-up command has succeeded. */
  setupDone: string;
  /** Daemon: the ignored files that the work wrote, and the list of them and of what was dropped. */
  keptFiles: string;
  keptIndex: string;
  /** Daemon: the run's record, as it stood when the folder was archived. */
  record: string;
  /** A sandbox: its home, with the harness's login. It goes when the run closes. */
  home: string;
  /** Daemon: the harness's conversations, taken out of that home for a follow-up. */
  conversation: string;
}

/** Apart from the output, so that watching an attempt does not mean hearing of every write. */
export interface AttemptFolder {
  run: RunFolder;
  number: number;
  dir: string;
  /** Daemon: the script that the pane runs. */
  script: string;
  /** Daemon: the runner's `Task`. */
  task: string;
  /** Daemon: the environment, as sh or as JSON for the runner. It goes when the attempt ends. */
  environment: string;
  /** Daemon: the `DailyAllowance`, if a daily budget may have changed since the task was written. */
  allowance: string;
  /** Daemon: on a cluster, the plan of its pod and how that ended. */
  pod: string;
  /** Daemon: how much of the run's cap its children hold. */
  lent: string;
  /** Daemon: messages to the runner. */
  inbox: string;
  /** Whoever stops the attempt on an operator's word, before the first signal. */
  stop: string;
  /**
   * Whoever comes first: the script, to run, or the daemon, to see that it never does. The script appends its notes
   * here, since the block that the file has already takes them even on a full disk.
   */
  claim: string;
  /** Script or runner: the way from a command or a terminal to its log. It goes with the attempt, or sooner. */
  pipe: string;
  /** Runner: the same for a check, which may follow a terminal. */
  checkPipe: string;
  /** Script: the exit status. */
  exit: string;
  /** Runner: its latest `RunnerStatus`. */
  status: string;
  /** Runner: `ReportedEvent`s, which the daemon numbers. */
  report: string;
  /** Runner: what the set-up command made in the workspace. */
  setupFiles: string;
  /** Daemon: the ignored files and folders that the latest copy left in its pod. */
  leftInPod: string;
  /** Runner: the files that its latest check saw, if a person was in the workspace. */
  checkedFiles: string;
  /** Runner: every line that the harness printed. */
  harnessStream: string;
  /** The runner's own standard output and error, empty unless it breaks. */
  runnerLog: string;
  /** Runner: there while an interactive agent waits for its user. */
  atRest: string;
  /** Harness: its hooks' signals and its temporary files. It goes when the attempt ends. */
  scratch: string;
  /** Runner: what leads the work to its gateway, which a sandbox may only read. It goes when the attempt ends. */
  gateway: string;
}

export function runFolder(runsDir: string, id: string): RunFolder {
  const dir = path.join(runsDir, id);
  return {
    dir,
    label: `${dir}/run.json`,
    output: `${dir}/output.log`,
    terminal: `${dir}/terminal.log`,
    events: `${dir}/events.ndjson`,
    approved: `${dir}/approved`,
    attachments: `${dir}/attachments`,
    hostAnswers: `${dir}/hosts.json`,
    setupDone: `${dir}/setup-done`,
    keptFiles: `${dir}/files`,
    keptIndex: `${dir}/files.json`,
    record: `${dir}/record.json`,
    home: `${dir}/home`,
    conversation: `${dir}/conversation`,
  };
}

export function attemptFolder(run: RunFolder, number: number): AttemptFolder {
  const dir = `${run.dir}/attempt-${number}`;
  return {
    run,
    number,
    dir,
    script: `${dir}/launch.sh`,
    task: `${dir}/task.json`,
    environment: `${dir}/environment`,
    allowance: `${dir}/allowance.json`,
    pod: `${dir}/pod.json`,
    lent: `${dir}/lent`,
    inbox: `${dir}/inbox.ndjson`,
    stop: `${dir}/stop`,
    claim: `${dir}/claim`,
    pipe: `${dir}/pipe`,
    checkPipe: `${dir}/check-pipe`,
    exit: `${dir}/exit`,
    status: `${dir}/status.json`,
    report: `${dir}/report.ndjson`,
    setupFiles: `${dir}/setup-files.json`,
    leftInPod: `${dir}/left-in-pod.json`,
    checkedFiles: `${dir}/checked-files.json`,
    harnessStream: `${dir}/harness.ndjson`,
    runnerLog: `${dir}/runner.log`,
    atRest: `${dir}/at-rest`,
    scratch: `${dir}/tmp`,
    gateway: `${dir}/gateway`,
  };
}

/** The inverse of `attemptFolder`, for the runner, which is given only its folder. */
export function attemptFolderAt(dir: string): AttemptFolder {
  const runDir = path.dirname(dir);
  const run = runFolder(path.dirname(runDir), path.basename(runDir));
  return attemptFolder(run, Number(path.basename(dir).replace("attempt-", "")));
}
