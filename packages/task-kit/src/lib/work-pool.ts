/** Bounded concurrency that holds its producer back, so that waiting work takes no memory. */
export class WorkPool {
  readonly #size: number;
  readonly #waiting: (() => void)[] = [];
  #running = 0;
  #failure: { error: unknown } | undefined;

  constructor(size: number) {
    this.#size = size;
  }

  /** Resolves once `work` has started. Rejects, and starts nothing, once any work has failed. `weight` is whole. */
  async start(work: () => Promise<unknown>, weight: number = 1): Promise<void> {
    while (this.#mustWait()) await this.#nextEnd();
    if (this.#failure) throw this.#failure.error;
    this.#running += weight;
    work()
      .catch((error: unknown) => {
        this.#failure ??= { error };
      })
      .finally(() => {
        this.#running -= weight;
        for (const wake of this.#waiting.splice(0)) wake();
      });
  }

  /** Resolves once `start` would not have to wait. */
  async hasRoom(): Promise<void> {
    while (this.#mustWait()) await this.#nextEnd();
  }

  /** Waits for all started work, then rejects with the first failure, if there was one. */
  async drain(): Promise<void> {
    while (this.#running > 0) await this.#nextEnd();
    if (this.#failure) throw this.#failure.error;
  }

  #mustWait(): boolean {
    return this.#running >= this.#size && !this.#failure;
  }

  #nextEnd(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
