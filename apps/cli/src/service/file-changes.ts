import fs from "node:fs";
import path from "node:path";

/** Writes files in a way that can be taken back. */
export class FileChanges {
  private readonly undoSteps: (() => void)[] = [];

  write(file: string, content: string, mode: number): void {
    this.makeFolder(path.dirname(file), mode & 0o077 ? 0o755 : 0o700);
    const before = fs.existsSync(file) ? fs.readFileSync(file) : null;
    this.undoSteps.push(() => (before ? fs.writeFileSync(file, before) : fs.rmSync(file, { force: true })));
    if (before) fs.chmodSync(file, mode);
    fs.writeFileSync(file, content, { mode });
  }

  undo(): void {
    for (const step of this.undoSteps.splice(0).reverse()) step();
  }

  private makeFolder(folder: string, mode: number): void {
    if (fs.existsSync(folder)) return;
    this.makeFolder(path.dirname(folder), mode);
    fs.mkdirSync(folder, { mode });
    // Whatever another program has put there since is not this one's to remove.
    this.undoSteps.push(() => fs.readdirSync(folder).length === 0 && fs.rmdirSync(folder));
  }
}
