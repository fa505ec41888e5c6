// Looks up an object's properties by their usual names, and remembers which of them were used.

import type { Plain } from '../core/index.js';
import { normalizeName } from '../level/internal.js';
import type { Properties } from './draft.js';
import { isFalse, isTrue } from './schema.js';

/** A property that was found, under the name that it has in the map. */
export interface Found<Value> {
  readonly key: string;
  readonly value: Value;
}

/** The patterns are matched against names in lower case, without spaces, `_` or `-`. */
export class PropertyReader {
  /** The names of the properties that a lookup has returned. */
  readonly used = new Set<string>();
  private readonly entries: readonly (Found<Plain> & { readonly name: string })[];

  constructor(properties: Properties) {
    this.entries = Object.entries(properties).map(([key, value]) => ({ key, value, name: normalizeName(key) }));
  }

  number(pattern: RegExp): Found<number> | undefined {
    return this.find(pattern, (value) => {
      const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
      return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
    });
  }

  flag(pattern: RegExp): boolean | undefined {
    return this.find(pattern, (value) => (isTrue(value) ? true : isFalse(value) ? false : undefined))?.value;
  }

  /** Returns a property's text in the form in which names are compared, if that text matches `wanted`. */
  word(pattern: RegExp, wanted: RegExp): string | undefined {
    const read = (value: Plain): string | undefined =>
      typeof value === 'string' && wanted.test(normalizeName(value)) ? normalizeName(value) : undefined;
    return this.find(pattern, read)?.value;
  }

  private find<Value>(pattern: RegExp, read: (value: Plain) => Value | undefined): Found<Value> | undefined {
    for (const { key, name, value: given } of this.entries) {
      const value = pattern.test(name) ? read(given) : undefined;
      if (value === undefined) continue;
      this.used.add(key);
      return { key, value };
    }
    return undefined;
  }
}

/** Returns whether an object says that its path is a loop, or undefined if it does not say. */
export function saysLoop(reader: PropertyReader): boolean | undefined {
  const mode = reader.word(
    /^(path|patrol|loop|move|movement)?(mode|type)$/,
    /^(loop|cycle|pingpong|backandforth|yoyo)$/,
  );
  const turnsBack = reader.flag(/^(is)?(pingpong|backandforth|yoyo)$/);
  const loops = reader.flag(/^(is)?(loop|loops|looped|looping|closed|cyclic|circular)$/);
  return turnsBack ? false : (loops ?? (mode === undefined ? undefined : /^(loop|cycle)$/.test(mode)));
}
