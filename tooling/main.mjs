// The entry of the npm scripts. It and its static imports must parse on a Node that is too old.
import { nodeProblem } from "./setup/node-version.mjs";

const [command, ...args] = process.argv.slice(2);
const problem = nodeProblem(process.versions.node);

if (problem === null) {
  import(`./commands/${command}.mjs`).then(({ main }) => main(args));
} else {
  console.error(problem);
  process.exitCode = 1;
}
