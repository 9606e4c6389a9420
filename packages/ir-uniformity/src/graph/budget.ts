/** The work that one function may spend on searches which are quadratic at worst, and only on contrived code. */
export class Budget {
  private left: number;

  /** `size` is the function's number of instructions. */
  constructor(size: number) {
    this.left = 200_000 + 40 * size;
  }

  /** Whether the budget still holds after `amount` is taken from it. */
  spend(amount = 1): boolean {
    return (this.left -= amount) >= 0;
  }
}
