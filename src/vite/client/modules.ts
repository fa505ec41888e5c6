// Keeps what each of the user's modules declared when it ran, and compares two runs of a module.
import type { Binding, Update } from './messages.js';
import { isPlainData, type Versions } from './versions.js';

/** For each declaration at the top of a module, a hash of its text, and its value if that can be read. */
export type Declared = Readonly<Record<string, readonly [hash: string, value?: unknown]>>;

/** One run of a module. It made the definitions whose order is at least `from`, and less than `to`. */
interface ModuleRun {
  readonly declared: Declared;
  readonly from: number;
  readonly to: number;
}

/** Two functions or class instances cannot be compared by value, so their likeness is `unknown`. */
type Likeness = 'same' | 'different' | 'unknown';

export class Modules {
  /** While this is true, a module that runs again waits to be accepted. */
  isUpdating = false;
  /** The modules that have begun to run and have not come to their end, each with its `from`. */
  readonly unfinished = new Map<string, number>();
  /** The runs that the game is using. */
  private readonly running = new Map<string, ModuleRun>();
  private readonly waiting = new Map<string, ModuleRun>();

  constructor(private readonly versions: Versions) {}

  isRunning(id: string): boolean {
    return this.running.has(id);
  }

  begin(id: string): void {
    this.unfinished.set(id, this.versions.count);
  }

  end(id: string, declared: Declared): void {
    const to = this.versions.count;
    const run = { declared, from: this.unfinished.get(id) ?? to, to };
    this.unfinished.delete(id);
    this.waiting.delete(id);
    (this.isUpdating && this.running.has(id) ? this.waiting : this.running).set(id, run);
  }

  /** Pairs each definition that a module made with the one that its new run has in the same place. */
  pairDefinitions(): Map<object, object> {
    const { versions } = this;
    const pairs = new Map<object, object>();
    for (const [id, next] of this.waiting) {
      const { declared, from, to } = this.running.get(id) as ModuleRun;
      const seen = new Set<unknown>();
      const visit = (old: unknown, now: unknown): void => {
        if (seen.has(old)) return;
        if (versions.isDefinition(old)) {
          const isOwn = versions.orderOf(old) >= from && versions.orderOf(old) < to;
          if (isOwn && versions.isDefinition(now) && sortOf(old) === sortOf(now) && !pairs.has(old))
            pairs.set(old, now);
        } else if (isPlainData(old) && isPlainData(now)) {
          seen.add(old);
          for (const key of Object.keys(old)) visit(old[key], counterpart(old, now, key));
        }
      };
      for (const [name, [, value]] of Object.entries(declared)) visit(value, next.declared[name]?.[1]);
    }
    return pairs;
  }

  /**
   * Finds a binding that the game imports, and whose old value will no longer do. An old definition will do, because foekit
   * follows it to its new version. So will a function whose text is the same, if all that the function mentions will do.
   */
  findStaleImport({ bindings, used }: Update, pairs: ReadonlyMap<object, object>): Binding | undefined {
    const seen = new Set<number>();
    const hasChanged = (index: number): boolean => {
      if (seen.has(index)) return false;
      seen.add(index);
      const { module, name, references, isAlwaysChanged } = bindings[index];
      const next = this.waiting.get(module);
      if (!next) return isAlwaysChanged && !this.running.has(module);
      const [old, now] = [this.running.get(module)?.declared[name], next.declared[name]];
      if (!old || !now || isAlwaysChanged) return true;
      const likeness = old.length > 1 && now.length > 1 ? this.compare(old[1], now[1], pairs, new Set()) : 'unknown';
      return likeness === 'unknown' ? old[0] !== now[0] || references.some(hasChanged) : likeness === 'different';
    };
    return bindings[used.find(hasChanged) ?? -1];
  }

  /** A sentence for each variable that has been changed in play, and that a new run of its module has made afresh. */
  describeResets({ bindings, state }: Update, pairs: ReadonlyMap<object, object>): string[] {
    return state.flatMap((index) => {
      const { module, name } = bindings[index];
      const [old, now] = [this.running, this.waiting].map((runs) => runs.get(module)?.declared[name]);
      if (!old || !now || this.compare(old[1], now[1], pairs, new Set()) === 'same') return [];
      const file = module.split('/').at(-1);
      return `"${name}" in ${file} has its first value again. To keep an enemy's state, put it in the enemy's memory.`;
    });
  }

  /** Makes the new runs the ones that the game is using. */
  accept(): void {
    for (const [id, run] of this.waiting) this.running.set(id, run);
    this.waiting.clear();
  }

  private compare(old: unknown, now: unknown, pairs: ReadonlyMap<object, object>, seen: Set<unknown>): Likeness {
    if (Object.is(old, now) || seen.has(old)) return 'same';
    if (this.versions.isDefinition(old)) return pairs.get(old) === now ? 'same' : 'different';
    if (Object(old) !== old || Object(now) !== now) return 'different';
    if (!isPlainData(old) || !isPlainData(now)) return 'unknown';
    seen.add(old);
    if (String(Object.keys(old)) !== String(Object.keys(now))) return 'different';
    const members = Object.keys(old).map((key) => this.compare(old[key], now[key], pairs, seen));
    return (['different', 'unknown'] as const).find((each) => members.includes(each)) ?? 'same';
  }
}

function sortOf(definition: object): string {
  return 'spawn' in definition ? 'brain' : 'start' in definition ? 'scene' : 'kind';
}

/** The items of a list may have been put in another order, so an item that has a name is looked for by that name. */
function counterpart(old: Record<string, unknown>, now: Record<string, unknown>, key: string): unknown {
  const nameOf = (item: unknown): unknown => (item as { name?: unknown } | undefined)?.name;
  const name = nameOf(old[key]);
  if (!Array.isArray(now) || name === undefined || nameOf(now[key]) === name) return now[key];
  return now.find((item) => nameOf(item) === name) ?? now[key];
}
