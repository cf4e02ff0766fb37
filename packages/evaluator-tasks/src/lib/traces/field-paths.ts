// Paths such as `input.messages[0].content`, as a judge's variable mapping spells them.
import { isJsonObject, shorten } from "@render-lab/langsmith-port";

export interface FieldSummary {
  path: string;
  /** JSON's types, with `array` and `null` of their own. */
  types: string[];
  /** In how many of the runs it occurs. */
  count: number;
}

const DEPTH = 10;
const PATHS_PER_VALUE = 1000;
const PATHS_TRACKED = 20_000;
const PATH_LENGTH = 200;

/** Undefined where the path leads nowhere. */
export function valueAt(roots: object, path: string): unknown {
  let value: unknown = roots;
  for (const step of path.replace(/\[(-?\d+)\]/g, ".$1").split(".")) {
    if (Array.isArray(value)) value = /^-?\d+$/.test(step) ? value.at(Number(step)) : undefined;
    else value = isJsonObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }
  return value;
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/** Counts the paths of many values. An array stands for its first item. */
export class FieldTally {
  readonly #fields = new Map<string, FieldSummary>();
  /** True once a limit has left paths out. */
  isCut = false;

  add(root: string, value: unknown): void {
    if (value === null || value === undefined) return;
    // Breadth first, so that a cut loses the deepest paths.
    const queue: [path: string, value: unknown, depth: number][] = [[root, value, 0]];
    for (const [path, member, depth] of queue) {
      this.#count(path, typeOf(member));
      if (typeof member !== "object" || member === null) continue;
      const isArray = Array.isArray(member);
      for (const [key, child] of Object.entries(isArray ? member.slice(0, 1) : member)) {
        const step = isArray ? "[0]" : /^[^.[\]]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
        if (depth < DEPTH && queue.length < PATHS_PER_VALUE) queue.push([path + step, child, depth + 1]);
        else this.isCut = true;
      }
    }
  }

  /** The most frequent first. */
  list(): FieldSummary[] {
    return [...this.#fields.values()].sort((a, b) => b.count - a.count);
  }

  #count(fullPath: string, type: string): void {
    const field = this.#fields.get(fullPath);
    if (field) {
      field.count++;
      if (!field.types.includes(type)) field.types.push(type);
    } else if (this.#fields.size < PATHS_TRACKED) {
      this.#fields.set(fullPath, { path: shorten(fullPath, PATH_LENGTH), types: [type], count: 1 });
    } else this.isCut = true;
  }
}
