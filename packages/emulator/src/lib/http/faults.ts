import { hash } from "node:crypto";

const FAULT_KINDS = ["status", "html", "reset", "lose-reply", "stall"] as const;
const CHAOS_STATUSES = { status: [429, 500, 502, 503, 504], html: [502, 503, 504] };

export type FaultKind = (typeof FAULT_KINDS)[number];

export interface FaultTarget {
  method: string;
  /** The canonical `/api/...` spelling, without the query. */
  path: string;
  /** The request's place in `emulator.requests`. */
  index: number;
}

export interface Fault {
  /** "lose-reply" drops the connection after the write. The others act before it. */
  kind: FaultKind;
  /** Default 500, or 502 for "html". */
  status?: number;
  /** A string is sent as it is, anything else as JSON. Default: the route's own error shape, or an HTML page. */
  body?: unknown;
  headers?: Record<string, string>;
  /** How long "stall" holds the connection before dropping it. Default: until the client gives up. */
  stallMs?: number;
  match?: (request: FaultTarget) => boolean;
  /** Matching requests to let through first. Default 0. */
  skip?: number;
  /** Default 1. `Infinity` is allowed. */
  times?: number;
}

export interface ChaosOptions {
  seed: number;
  /** The share of requests that fail, from 0 to 1. */
  rate: number;
  /** Default: all. */
  kinds?: readonly FaultKind[];
  /** Default 100. */
  stallMs?: number;
}

type FaultSource = (request: FaultTarget) => Fault | undefined;

export class Faults {
  readonly #sources = new Set<FaultSource>();

  inject(fault: Fault): () => void {
    checkKind(fault.kind);
    const { skip = 0, times = 1, match } = fault;
    let seen = 0;
    return this.#add((request) => {
      if (seen >= skip + times || (match && !match(request))) return undefined;
      return seen++ < skip ? undefined : fault;
    });
  }

  chaos({ seed, rate, kinds = FAULT_KINDS, stallMs = 100 }: ChaosOptions): () => void {
    if (!(rate >= 0 && rate <= 1)) throw new TypeError(`The chaos rate must be from 0 to 1, not ${rate}.`);
    kinds.forEach(checkKind);
    let draws = 0;
    const random = (): number => hash("sha1", `${seed}:${draws++}`, "buffer").readUInt32BE() / 2 ** 32;
    const pick = <T>(choices: readonly T[]): T => choices[Math.floor(random() * choices.length)] as T;
    return this.#add(() => {
      if (random() >= rate) return undefined;
      const kind = pick(kinds);
      return { kind, stallMs, status: pick(CHAOS_STATUSES[kind === "html" ? kind : "status"]) };
    });
  }

  clear(): void {
    this.#sources.clear();
  }

  /** The oldest fault that claims the request. Later ones do not see it. */
  next(request: FaultTarget): Fault | undefined {
    for (const source of this.#sources) {
      const fault = source(request);
      if (fault) return fault;
    }
    return undefined;
  }

  #add(source: FaultSource): () => void {
    this.#sources.add(source);
    return (): void => void this.#sources.delete(source);
  }
}

function checkKind(kind: FaultKind): void {
  if (!FAULT_KINDS.includes(kind)) throw new TypeError(`Unknown fault "${kind}". Known: ${FAULT_KINDS.join(", ")}.`);
}
