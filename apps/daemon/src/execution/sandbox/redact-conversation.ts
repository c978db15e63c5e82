import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { pipeline } from "node:stream/promises";
import { below, fileIn, PRIVATE_FILE, removeFolder, walkFolders } from "@warden/files";
import { Redactor, type Secret, searchForSecrets } from "@warden/secrets";

const DATABASE = /\.(db|sqlite3?)(-wal|-shm|-journal)?$/;

/**
 * Redacts a harness's own history, which is kept with the run. A sandbox wrote the folder, so no link is followed. A
 * rewrite would corrupt a database, so a secret in one costs the whole history, and a follow-up starts afresh.
 */
export async function redactConversation(root: string, secrets: Secret[]): Promise<void> {
  const redactor = new Redactor(secrets);
  let isInDatabase = false;
  await walkFolders(root, "", async (folder, entries) => {
    for (const { name } of entries.filter((entry) => entry.isFile())) {
      const file = fileIn(root, below(folder, name));
      if ((await searchForSecrets(fs.createReadStream(file), secrets)).length === 0) continue;
      isInDatabase ||= DATABASE.test(name);
      if (isInDatabase) return false;
      const draft = fileIn(root, below(folder, randomUUID()));
      const copy = fs.createWriteStream(draft, { flags: "wx", mode: PRIVATE_FILE, flush: true });
      await pipeline(redactor.chunks(fs.createReadStream(file)), copy);
      await fs.promises.rename(draft, file);
    }
    return true;
  });
  if (isInDatabase) await removeFolder(root);
}
