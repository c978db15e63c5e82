import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { pipeline } from "node:stream/promises";
import { below, fileIn, PRIVATE_FILE, walkFolders } from "@warden/files";
import { Redactor, type Secret, searchForSecrets } from "@warden/secrets";

/** Redacts a harness's own history, which is kept with the run. A sandbox wrote the folder, so no link is followed. */
export async function redactConversation(root: string, secrets: Secret[]): Promise<void> {
  const redactor = new Redactor(secrets);
  await walkFolders(root, "", async (folder, entries) => {
    for (const { name } of entries.filter((entry) => entry.isFile())) {
      const file = fileIn(root, below(folder, name));
      if ((await searchForSecrets(fs.createReadStream(file), secrets)).length === 0) continue;
      const draft = fileIn(root, below(folder, randomUUID()));
      const copy = fs.createWriteStream(draft, { flags: "wx", mode: PRIVATE_FILE, flush: true });
      await pipeline(redactor.chunks(fs.createReadStream(file)), copy);
      await fs.promises.rename(draft, file);
    }
    return true;
  });
}
