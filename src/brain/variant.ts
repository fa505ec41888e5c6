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
export function copied<T>(config: T, depth = 0): T {
  // One that holds itself is refused when it is compiled.
  if (Object.isFrozen(config) || depth > DEEPEST) return config;
  const copy = (part: unknown): unknown => copied(part, depth + 1);
  if (Array.isArray(config)) return config.map(copy) as T;
  return isRecord(config) && Object.getPrototypeOf(config) === Object.prototype
    ? (mapValues(config, copy) as T)
    : config;
}
