// Compares and combines the values of a game's tunables.
import {
  checkOverrides,
  currentValue,
  type Overrides,
  type Settings,
  type Tunable,
  type TunableValue,
  validOverrides,
} from '../core/index.js';
import type { GameSpec } from './tools.js';

/** A version of a game, with the values of its tunables. A running game fits this type too. */
export interface TunedGame {
  readonly definition: GameSpec;
  readonly overrides: Overrides;
}

export function isSameValue(a: TunableValue, b: TunableValue): boolean {
  return String(a) === String(b);
}

/** Checks new values, and applies them on top of the present overrides. */
export function withTuning({ definition, overrides }: TunedGame, set: Settings): TunedGame {
  return { definition, overrides: { ...overrides, ...checkOverrides(definition.allTunables, set, definition.name) } };
}

/** The values that differ from the overrides `from`, or from the defaults if `from` is left out. */
export function changedTunables({ definition, overrides }: TunedGame, from: Overrides = {}): Overrides {
  const names = Object.keys({ ...overrides, ...from });
  const changed = names
    .map((name) => definition.allTunables.get(name) as Tunable)
    .filter((tunable) => !isSameValue(currentValue(tunable, overrides), currentValue(tunable, from)));
  return Object.fromEntries(changed.map((tunable) => [tunable.name, currentValue(tunable, overrides)]));
}

/**
 * Finds the tuned values that carry over to a new version of a scene. A default that was edited in the file wins over a
 * slider.
 *
 * @param rename Returns the name that a tunable has in the new version.
 */
export function migrateTuning(
  old: TunedGame,
  next: GameSpec,
  rename: (name: string) => string,
): { set: Overrides; losses: string[] } {
  const set: Record<string, TunableValue> = {};
  const losses: string[] = [];
  for (const [oldName, value] of Object.entries(changedTunables(old))) {
    const name = rename(oldName);
    const before = (old.definition.allTunables.get(oldName) as Tunable).value;
    const now = next.allTunables.get(name)?.value;
    if (now !== undefined && isSameValue(before, now))
      Object.assign(set, validOverrides({ [name]: value }, next.allTunables));
    if (Object.hasOwn(set, name) || (now !== undefined && isSameValue(now, value))) continue;
    const fate = now === undefined ? 'is gone' : `is now ${now}, as the file says`;
    losses.push(`${oldName} was tuned to ${value}, and ${fate}.`);
  }
  return { set, losses };
}
