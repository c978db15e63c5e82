import { createLocks, Listeners } from "@warden/async";
import { closestHint, WardenError } from "@warden/base";
import type { Documents, Entry } from "@warden/store";

/** A collection of things that have names, held in memory. It shows a change only once the store has it. */
export class NamedDocuments<Value> {
  readonly changed = new Listeners();
  /** Writers take this lock by name, so that each sees what the one before it wrote. */
  readonly withLock = createLocks();

  private constructor(
    private readonly documents: Documents<Value>,
    private readonly entries: Map<string, Entry<Value>>,
    /** What one of them is called, which is also its command. */
    private readonly noun: string,
  ) {}

  /** `upgrade` fills in what an earlier version did not store. */
  static async load<Value>(
    documents: Documents<Value>,
    noun: string,
    upgrade: (stored: Value) => Value = (stored) => stored,
  ): Promise<NamedDocuments<Value>> {
    const entries = (await documents.list()).map((entry) => ({ ...entry, value: upgrade(entry.value) }));
    return new NamedDocuments(documents, new Map(entries.map((entry) => [nameOf(entry), entry])), noun);
  }

  get(name: string): Value | undefined {
    return this.entries.get(name)?.value;
  }

  require(name: string): Value {
    const value = this.get(name);
    if (value) return value;
    const hint = closestHint(name, this.entries.keys());
    throw new WardenError(
      "not_found",
      `no ${this.noun} is named ${JSON.stringify(name)}${hint}`,
      `list them with \`warden ${this.noun} ls\``,
    );
  }

  refuseTaken(name: string): void {
    if (!this.entries.has(name)) return;
    throw new WardenError(
      "conflict",
      `there is a ${this.noun} named "${name}" already`,
      `choose another name, or remove that one with \`warden ${this.noun} rm ${name}\``,
    );
  }

  /** By name. */
  all(): Value[] {
    return [...this.entries.keys()].sort().map((name) => this.require(name));
  }

  async put(name: string, value: Value): Promise<void> {
    // A name that is used again gets a new id, since the old one's tombstone keeps its revision.
    const { id, rev } = this.entries.get(name) ?? {
      id: `${name}@${crypto.randomUUID().slice(0, 8)}`,
      rev: 0,
    };
    const entry = { id, rev: rev + 1, keys: {}, unique: [name], value };
    await this.documents.put(entry);
    this.entries.set(name, entry);
    this.changed.emit();
  }

  async remove(name: string): Promise<void> {
    const entry = this.entries.get(name);
    if (entry) await this.documents.remove(entry.id);
    this.entries.delete(name);
    this.changed.emit();
  }
}

function nameOf({ id }: Entry<unknown>): string {
  return id.slice(0, id.lastIndexOf("@"));
}
