import fs from "node:fs";

/** Changes one byte of a run's closed record, in place. */
export function spoil(fleet, id) {
  const segment = fleet.inData("agents-db", "closed", "seg-000001.ndjson");
  const text = fs.readFileSync(segment, "latin1");
  const file = fs.openSync(segment, "r+");
  fs.writeSync(file, "S", text.indexOf("succeeded", text.indexOf(id)));
  fs.closeSync(file);
}
