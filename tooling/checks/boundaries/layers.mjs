import path from "node:path";

const DAEMON = "apps/daemon/src/";
/** Each may import only from those before it. */
const LAYERS = [
  "runs",
  "secrets",
  "repos",
  "spend",
  "changes",
  "admission",
  "execution",
  "automation",
  "ops",
  "api",
  "app",
];

/** One line for each import in the daemon that goes against its layers, or closes a cycle of folders. Types count. */
export function findLayerViolations(imports) {
  const edges = imports
    .filter(({ file, target }) => file.startsWith(DAEMON) && target?.startsWith(DAEMON))
    .map(({ file, line, target }) => ({
      where: `${file}:${line}`,
      from: folderOf(file),
      to: folderOf(target),
    }))
    .filter(({ from, to }) => from !== to);
  const withinLayers = edges.filter(({ from, to }) => layerOf(from) === layerOf(to));
  return edges.flatMap((edge) => {
    const problem = problemOf(edge, withinLayers);
    return problem ? [`${edge.where}: ${problem}`] : [];
  });
}

function problemOf({ from, to }, withinLayers) {
  const stranger = [from, to].find((folder) => !LAYERS.includes(layerOf(folder)));
  if (stranger !== undefined) return `${DAEMON}${stranger} is in none of the daemon's layers`;
  if (LAYERS.indexOf(layerOf(to)) > LAYERS.indexOf(layerOf(from)))
    return `the layer ${layerOf(from)} may not import ${layerOf(to)}, which is built on it`;
  const back = pathBetween(to, from, withinLayers, new Set());
  return back && `these folders import each other: ${[from, ...back].join(" -> ")}`;
}

function pathBetween(start, end, edges, seen) {
  if (start === end) return [end];
  seen.add(start);
  for (const { from, to } of edges) {
    const rest = from === start && !seen.has(to) ? pathBetween(to, end, edges, seen) : null;
    if (rest) return [start, ...rest];
  }
  return null;
}

const folderOf = (file) => path.dirname(file.slice(DAEMON.length));
const layerOf = (folder) => folder.split("/")[0];
