// A repair that dies at its nth step, or runs as another user.
import { locateDataDir } from "@warden/base/data-dir";
import { repairStore } from "../../../src/index.ts";

const { root, verifier, dieAt, uid } = JSON.parse(process.argv[2]);
if (uid !== undefined && process.geteuid() === 0) process.setuid(uid);
// Only root can become someone else. Anyone else can only claim to be.
else if (uid !== undefined) process.geteuid = () => uid;

let steps = 0;
const onProgress = ({ step }) => {
  if (step !== "verify" && ++steps === dieAt) process.kill(process.pid, "SIGKILL");
};
const outcome = await repairStore({
  dataDir: locateDataDir(root),
  verifier,
  salvage: true,
  onProgress,
}).catch((error) => error.toBody());
console.log(JSON.stringify(outcome));
