import { parseJson } from "@warden/base";
import * as z from "zod";
import { runFolder } from "../paths.ts";
import { bundleOf, type Tiers } from "./bundles.ts";
import { collect } from "./byte-source.ts";
import { readTar } from "./tar.ts";

const ArchivedRun = z.object({ id: z.string(), name: z.string().nullable(), ended_at: z.string() });
export type ArchivedRun = z.infer<typeof ArchivedRun>;

/** The runs in a day's bundle, by its own word: no store is asked. */
export async function* archivedRuns(tiers: Tiers, day: string): AsyncGenerator<ArchivedRun> {
  const { plain, compressed } = bundleOf(tiers, day);
  for (const file of [plain, compressed]) {
    for await (const { header, read } of readTar(file)) {
      const [id = ""] = header.path.split("/", 1);
      if (header.path !== runFolder("", id).record) continue;
      const run = ArchivedRun.safeParse(parseJson((await collect(read())).toString())).data;
      if (run?.id === id) yield run;
    }
  }
}
