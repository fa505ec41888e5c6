// Compares and combines the values of a game's tunables.
import {
  checkOverrides,
  currentValue,
  type Overrides,
  type Settings,
  type Tunable,
  type TunableValue,
  validOverrides,
} from '../../core/index.js';
import type { GameSpec } from '../../game/internal.js';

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
 */
export function migrateTuning(old: TunedGame, next: GameSpec): { set: Overrides; losses: string[] } {
  const tuned = changedTunables(old);
  const defaultOf = (name: string, { allTunables }: GameSpec): TunableValue => (allTunables.get(name) as Tunable).value;
  const isEdited = (name: string): boolean => !isSameValue(defaultOf(name, old.definition), defaultOf(name, next));
  const valid = Object.entries(validOverrides(tuned, next.allTunables));
  const set = Object.fromEntries(valid.filter(([name]) => !isEdited(name)));
  const losses = Object.entries(tuned).flatMap(([name, value]) => {
    const now = next.allTunables.get(name)?.value;
    if (Object.hasOwn(set, name) || (now !== undefined && isSameValue(now, value))) return [];
    return [`${name} was tuned to ${value}, and ${now === undefined ? 'is gone' : `is now ${now}, as the file says`}.`];
  });
  return { set, losses };
}
