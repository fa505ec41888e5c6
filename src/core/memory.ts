import { type ErrorKind, refuse, show } from './errors.js';
import { inDefinition, inSave } from './expect.js';
import { type Frozen, frozenPlain, getOwn, isRecord, mapValues, merged, type Plain } from './plain.js';
import type { SnapshotBuffer } from './snapshot.js';

/** A memory key whose type is declared with `slot`. */
export interface Slot<T> {
  /** The key's initial value. */
  readonly $slot: T;
  /** Whether saves leave the key out while it is null. */
  readonly $optional?: boolean;
}

/**
 * Declares the type of a memory key whose initial value does not show it, as in `slot<number | null>(null)`. An
 * `optional` key starts as null, and saves leave it out while it is null. So adding one changes no older replay's hashes.
 */
export function slot<T>(initial: T, options?: { readonly optional?: boolean }): Slot<T> {
  if (!options?.optional) return { $slot: initial };
  if (initial !== null) inDefinition.wrong(initial, 'slot', 'null as the initial value of an optional key');
  return { $slot: initial, $optional: true };
}

/** Memory as hooks see it. Replace a list or an object instead of changing it, because snapshots share them. */
export type MemoryOf<Spec> = { -readonly [K in keyof Spec]: Frozen<Spec[K] extends Slot<infer T> ? T : Spec[K]> } & {};

export type Memory = Record<string, Plain>;

const NO_MEMORY: Memory = Object.freeze({});

function typeOf(value: unknown): string {
  return Array.isArray(value) ? 'list' : value === null ? 'null' : typeof value;
}

/** The fixed keys of a brain's or a scene's memory. It creates, snapshots, saves and loads that memory. */
export class MemoryShape {
  readonly initial: Readonly<Memory>;
  private readonly keys: readonly string[];
  /** The keys that may hold a value of any type. */
  private readonly untyped = new Set<string>();
  /** The keys that saves leave out while they are null. */
  private readonly optional: string[] = [];

  constructor(spec: unknown, owner: string) {
    const place = `${owner} › memory`;
    this.initial = mapValues(inDefinition.record(spec, place), (value, key) => {
      const isSlot = isRecord(value) && '$slot' in value;
      if (isSlot || value === null) this.untyped.add(key);
      if (isSlot && value.$optional) this.optional.push(key);
      return frozenPlain(isSlot ? value.$slot : value, 'definition', `${place}.${inDefinition.name(key, place)}`);
    });
    this.keys = Object.keys(this.initial);
  }

  create(): Memory {
    return this.keys.length === 0 ? NO_MEMORY : Object.seal(merged(this.initial));
  }

  write(memory: Memory, buffer: SnapshotBuffer): void {
    if (memory !== NO_MEMORY) for (const key in memory) buffer.write(memory[key]);
  }

  read(memory: Memory, buffer: SnapshotBuffer): void {
    for (const key in memory) {
      const value = buffer.read<Plain>();
      // Writing a property by a computed key is far slower than reading it, and most values have not changed.
      if (memory[key] !== value) memory[key] = value;
    }
  }

  save(memory: Memory, owner: string): Memory {
    const saved = mapValues(memory, (value, key) => this.checked(key, value, 'hook', owner));
    for (const key of this.optional) if (saved[key] === null) delete saved[key];
    return saved;
  }

  /** A key that the save lacks keeps its initial value. A saved key that the definition lacks is ignored. */
  load(memory: Memory, saved: unknown, owner: string): void {
    const values = inSave.record(saved, `${owner} › memory`);
    for (const key of this.keys) {
      const value = getOwn(values, key);
      if (value !== undefined) memory[key] = this.checked(key, value, 'save', owner);
    }
  }

  /**
   * Returns the values that still fit, of a memory that had another shape. For each value whose type no longer fits, it
   * adds a sentence about `owner` to `losses`.
   */
  fit(memory: unknown, owner: string, losses: string[]): Memory {
    const fitted: Memory = {};
    for (const [key, value] of Object.entries(memory as Memory)) {
      if (!Object.hasOwn(this.initial, key)) continue;
      if (this.accepts(key, value)) fitted[key] = withNewFields(value, this.initial[key]);
      else losses.push(`${owner} forgot ${key}, whose type has changed.`);
    }
    return fitted;
  }

  /** Whether the value is of a type that this key may hold. */
  accepts(key: string, value: unknown): boolean {
    return this.untyped.has(key) || typeOf(value) === typeOf(this.initial[key]);
  }

  private checked(key: string, value: unknown, kind: ErrorKind, owner: string): Plain {
    const place = `${owner} › memory.${key}`;
    if (!this.accepts(key, value)) {
      const problem = `this key holds a ${typeOf(this.initial[key])}, not ${show(value)}.`;
      refuse(kind, place, `${problem} To let it change type, declare it with slot().`);
    }
    return frozenPlain(value, kind, place);
  }
}

/** A plain object in memory gets any field that has been added to its initial value. */
function withNewFields(value: Plain, initial: unknown): Plain {
  if (!isRecord(value) || !isRecord(initial) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const members = mapValues(value, (member, key) => withNewFields(member as Plain, getOwn(initial, key)));
  const hasChanged = Object.keys({ ...initial, ...value }).some(
    (key) => !Object.is(members[key], getOwn(value, key)) || !(key in value),
  );
  return hasChanged ? ({ ...initial, ...members } as Plain) : value;
}
