/** A binary heap of environments: the largest bound first and, of equal bounds, the first id. */
export class Standings {
  size = 0;
  private readonly indices: number[] = [];
  private readonly bounds: number[] = [];

  get top(): number {
    return this.indices[0]!;
  }

  get topBound(): number {
    return this.bounds[0]!;
  }

  push(index: number, bound: number): void {
    let at = this.size++;
    while (at > 0 && !this.precedes((at - 1) >> 1, index, bound)) {
      this.move((at - 1) >> 1, at);
      at = (at - 1) >> 1;
    }
    this.indices[at] = index;
    this.bounds[at] = bound;
  }

  pop(): void {
    this.size--;
    this.replaceTop(this.indices[this.size]!, this.bounds[this.size]!);
  }

  replaceTop(index: number, bound: number): void {
    let at = 0;
    for (let child = 1; child < this.size; child = 2 * at + 1) {
      if (child + 1 < this.size && this.precedes(child + 1, this.indices[child]!, this.bounds[child]!)) child++;
      if (!this.precedes(child, index, bound)) break;
      this.move(child, at);
      at = child;
    }
    this.indices[at] = index;
    this.bounds[at] = bound;
  }

  private precedes(at: number, index: number, bound: number): boolean {
    return this.bounds[at]! > bound || (this.bounds[at] === bound && this.indices[at]! < index);
  }

  private move(from: number, to: number): void {
    this.indices[to] = this.indices[from]!;
    this.bounds[to] = this.bounds[from]!;
  }
}
