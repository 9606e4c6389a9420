const DENSE_LIMIT = 1 << 22;

/** Things by their number in the text. Numbers are nearly always dense; a huge one must not cost memory. */
export class NumberTable<T> {
  private dense: (T | null)[] = [];
  private used = 0;
  private sparse: Map<number, T> | null = null;

  get(id: number): T | null {
    return id < this.used ? this.dense[id] : (this.sparse?.get(id) ?? null);
  }

  set(id: number, item: T): void {
    if (id >= DENSE_LIMIT) return void (this.sparse ??= new Map()).set(id, item);
    const dense = this.dense;
    while (dense.length <= id) dense.push(null);
    dense[id] = item;
    if (id >= this.used) this.used = id + 1;
  }

  clear(): void {
    this.dense = [];
    this.used = 0;
    this.sparse = null;
  }
}
