import { checkOverrides, currentValue, inDefinition, isRecord, mapValues } from '../core/index.js';
import type { Declared } from './site.js';

const DEEPEST = 80;

/** What a kit declared, with a variant's name and defaults. */
export function redeclared({ name, tunables, memory }: Declared, changes: Readonly<Record<string, unknown>>): Declared {
  const newName = inDefinition.name(changes.name ?? name, `${name} › variant › name`);
  const defaults = checkOverrides(tunables, changes.set ?? {}, newName);
  const retuned = [...tunables].map(
    ([key, each]) => [key, Object.freeze({ ...each, value: currentValue(each, defaults) })] as const,
  );
  return { name: newName, tunables: new Map(retuned), memory };
}

/** Copies a configuration, so that changing the original later changes nothing. What is frozen is shared. */
export function copied<T>(config: T): T {
  // A part that stands in many places is copied once, as their number can double at each level.
  const copies = new Map<unknown, unknown>();
  const copyOf = (part: unknown, depth: number): unknown => {
    // One that holds itself is refused when it is compiled.
    if (Object.isFrozen(part) || depth > DEEPEST) return part;
    if (copies.has(part)) return copies.get(part);
    const inner = (each: unknown): unknown => copyOf(each, depth + 1);
    if (Array.isArray(part)) copies.set(part, part.map(inner));
    else if (isRecord(part) && Object.getPrototypeOf(part) === Object.prototype)
      copies.set(part, mapValues(part, inner));
    return copies.get(part) ?? part;
  };
  return copyOf(config, 0) as T;
}
