/** Resolves, once it is the caller's turn, with how to end that turn. */
export type TakeTurn = () => Promise<() => void>;

/** Lets so many callers in at once, and the rest in the order in which they came. */
export class Turns {
  taken = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly atOnce: number) {}

  readonly take: TakeTurn = async () => {
    if (this.taken < this.atOnce) this.taken++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    return () => {
      const next = this.waiting.shift();
      if (next) next();
      else this.taken--;
    };
  };
}
