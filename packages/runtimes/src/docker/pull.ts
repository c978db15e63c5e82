import { createInterface } from "node:readline";
import { formatSize, parseJson, plainLine } from "@warden/base";
import { complaintOf, type Engine, statusOf } from "./engine.ts";

interface Report {
  id?: string;
  status?: string;
  error?: string;
  progressDetail?: { current?: number; total?: number };
}

/** One download of an image, for all the runs that wait for it. */
export class Pull {
  /** Set if the engine or the registry said no. */
  refusal: string | null = null;
  /** It also ends when the engine goes away, which proves nothing about the image. */
  isOver = false;
  private readonly layers = new Map<string, { current: number; total: number }>();

  constructor(
    engine: Engine,
    private readonly image: string,
  ) {
    void this.follow(engine)
      .catch((error: unknown) => {
        if (statusOf(error) !== undefined) this.refuse(complaintOf(error));
      })
      .finally(() => {
        this.isOver = true;
      });
  }

  get progress(): string {
    const sum = (key: "current" | "total"): number =>
      [...this.layers.values()].reduce((all, layer) => all + layer[key], 0);
    const [current, total] = [sum("current"), sum("total")];
    if (total === 0) return `pulling ${this.image}`;
    if (current >= total) return `unpacking ${this.image}`;
    return `pulling ${this.image}: ${Math.floor((100 * current) / total)}% of ${formatSize(total)}`;
  }

  private async follow(engine: Engine): Promise<void> {
    const input = await (await engine.connect()).pull(this.image);
    for await (const line of createInterface({ input })) {
      const { id, status, error, progressDetail } = (parseJson(line) ?? {}) as Report;
      if (error) this.refuse(plainLine(error));
      const layer = this.layers.get(id ?? "");
      if (id && status === "Downloading") this.layers.set(id, { current: 0, total: 0, ...progressDetail });
      if (layer && status === "Download complete") layer.current = layer.total;
    }
  }

  private refuse(cause: string): void {
    const nextStep = "check its name, or if it needs a login, fetch it with `docker pull`";
    this.refusal = `the image ${this.image} cannot be pulled: ${cause}; ${nextStep}`;
  }
}
