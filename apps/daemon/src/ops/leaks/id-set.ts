/** Run ids at eight bytes each, a tenth of what a `Set` takes. Add them all before the first `has`. */
export class IdSet {
  private readonly added: number[] = [];
  private sorted: Float64Array | null = null;

  add(id: string): this {
    this.added.push(toNumber(id));
    return this;
  }

  has(id: string): boolean {
    this.sorted ??= Float64Array.from(this.added.splice(0)).sort();
    const wanted = toNumber(id);
    let low = 0;
    for (let high = this.sorted.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.sorted[middle] as number) < wanted) low = middle + 1;
      else high = middle;
    }
    return this.sorted[low] === wanted;
  }
}

// Ten digits in base 36 stay below 2^53, so no two ids share a number.
function toNumber(id: string): number {
  return Number.parseInt(id, 36);
}
