import { getOrAdd } from "../collections.ts";
import type { Settings } from "../options.ts";

/** Holds work back for a span of real time. There are no timers: each request first catches up. */
export class Lag {
  // One queue per delay keeps each in order of due time.
  readonly #queues = new Map<number, { dueAt: number; work: () => void }[]>();

  after(delayMs: number, work: () => void): void {
    if (delayMs === 0) work();
    else getOrAdd(this.#queues, delayMs, () => []).push({ dueAt: performance.now() + delayMs, work });
  }

  catchUp(nowMs: number = performance.now()): void {
    for (const queue of this.#queues.values()) {
      const waiting = queue.findIndex(({ dueAt }) => dueAt > nowMs);
      for (const { work } of queue.splice(0, waiting < 0 ? queue.length : waiting)) work();
    }
  }

  settle(): void {
    this.catchUp(Infinity);
  }
}

type Listener<T> = (next: T | undefined, previous: T | undefined) => void;

/** The records that one kind of reader sees. A write that arrives after a newer one is dropped. */
class Layer<T> {
  readonly #entries = new Map<string, { revision: number; record: T | undefined }>();
  readonly #onChange: Listener<T>;

  constructor(onChange: Listener<T>) {
    this.#onChange = onChange;
  }

  get(id: string): T | undefined {
    return this.#entries.get(id)?.record;
  }

  apply(id: string, record: T | undefined, revision: number): void {
    const previous = this.#entries.get(id);
    if (previous && previous.revision > revision) return;
    this.#entries.set(id, { revision, record });
    this.#onChange(record, previous?.record);
  }
}

/** A record is first accepted, later readable, and later still counted in statistics. */
export class LaggingTable<T> {
  readonly accepted = new Map<string, T>();
  readonly readable: Layer<T>;
  readonly #counted: Layer<T>;
  readonly #lag: Lag;
  readonly #settings: Settings;
  #revision = 0;

  constructor(lag: Lag, settings: Settings, onReadable: Listener<T>, onCounted: Listener<T>) {
    this.#lag = lag;
    this.#settings = settings;
    this.readable = new Layer(onReadable);
    this.#counted = new Layer(onCounted);
  }

  /** An undefined record deletes. */
  write(id: string, record: T | undefined, delayMs = 0): void {
    const revision = ++this.#revision;
    if (record) this.accepted.set(id, record);
    else this.accepted.delete(id);
    const { ingestLagMs, switches } = this.#settings;
    const statisticsMs = { "ingest-lag": ingestLagMs, none: 0, "until-settled": Infinity }[switches.statisticsLag];
    this.#lag.after(delayMs, () => this.readable.apply(id, record, revision));
    this.#lag.after(delayMs + statisticsMs, () => this.#counted.apply(id, record, revision));
  }
}

/** Records by a key that many of them share. */
export class Groups<T extends { id: string }> {
  readonly #groups = new Map<string, Map<string, T>>();
  readonly #revisions = new Map<string, number>();
  readonly #keyOf: (record: T) => string | null | undefined;

  constructor(keyOf: (record: T) => string | null | undefined) {
    this.#keyOf = keyOf;
  }

  get(key: string): T[] {
    return [...(this.#groups.get(key)?.values() ?? [])];
  }

  /** Changes whenever the group does, for use in a cache key. */
  revision(key: string): number {
    return this.#revisions.get(key) ?? 0;
  }

  replace(next: T | undefined, previous: T | undefined): void {
    if (previous) this.#edit(previous)?.delete(previous.id);
    if (next) this.#edit(next)?.set(next.id, next);
  }

  #edit(record: T): Map<string, T> | undefined {
    const key = this.#keyOf(record);
    if (!key) return undefined;
    this.#revisions.set(key, this.revision(key) + 1);
    return getOrAdd(this.#groups, key, () => new Map());
  }
}
