import { type ErrorKind, refuse, show } from './errors.js';
import { inDefinition, inSave } from './expect.js';
import { type Frozen, frozenPlain, getOwn, isRecord, mapValues, merged, type Plain } from './plain.js';
import type { SnapshotBuffer } from './snapshot.js';

/** A memory key with a declared type. */
export interface Slot<T> {
  readonly $slot: T;
}

/** Declares the type of a memory key that its first value does not show: `slot<number | null>(null)`. */
export function slot<T>(initial: T): Slot<T> {
  return { $slot: initial };
}

/** Memory as hooks see it. Lists and objects are replaced whole, so that snapshots can share them. */
export type MemoryOf<Spec> = { -readonly [K in keyof Spec]: Frozen<Spec[K] extends Slot<infer T> ? T : Spec[K]> } & {};

export type Memory = Record<string, Plain>;

const NO_MEMORY: Memory = Object.freeze({});

function typeOf(value: unknown): string {
  return Array.isArray(value) ? 'list' : value === null ? 'null' : typeof value;
}

/** The fixed keys of a brain's or a scene's memory, and how to copy and store them. */
export class MemoryShape {
  readonly initial: Readonly<Memory>;
  private readonly keys: readonly string[];
  private readonly untyped = new Set<string>();

  constructor(spec: unknown, owner: string) {
    const place = `${owner} › memory`;
    this.initial = mapValues(inDefinition.record(spec, place), (value, key) => {
      const isSlot = isRecord(value) && '$slot' in value;
      if (isSlot || value === null) this.untyped.add(key);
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
      // A store by key costs far more than a load, and most values are as they were.
      if (memory[key] !== value) memory[key] = value;
    }
  }

  save(memory: Memory, owner: string): Memory {
    return mapValues(memory, (value, key) => this.checked(key, value, 'hook', owner));
  }

  /** Keys that the save lacks keep their first values. Keys that the definition no longer has are passed over. */
  load(memory: Memory, saved: unknown, owner: string): void {
    const values = inSave.record(saved, `${owner} › memory`);
    for (const key of this.keys) {
      const value = getOwn(values, key);
      if (value !== undefined) memory[key] = this.checked(key, value, 'save', owner);
    }
  }

  accepts(key: string, value: unknown): boolean {
    return this.untyped.has(key) || typeOf(value) === typeOf(this.initial[key]);
  }

  private checked(key: string, value: unknown, kind: ErrorKind, owner: string): Plain {
    const place = `${owner} › memory.${key}`;
    const wanted = typeOf(this.initial[key]);
    if (!this.accepts(key, value)) {
      refuse(
        kind,
        place,
        `this key holds a ${wanted}, not ${show(value)}. To let it change type, declare it with slot().`,
      );
    }
    return frozenPlain(value, kind, place);
  }
}
