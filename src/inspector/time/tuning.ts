import { currentValue, type Overrides, type Tunable, type TunableValue } from '../../core/index.js';
import { type SceneSpec, type Setup, stillValid } from '../../world/internal.js';

export function isSameValue(a: TunableValue, b: TunableValue): boolean {
  return String(a) === String(b);
}

/** The values of one setup that differ in another of the same scene. Without another, those that are not the defaults. */
export function changesOf({ scene, overrides }: Setup, from: Overrides = {}): Overrides {
  const names = Object.keys({ ...overrides, ...from });
  const changed = names
    .map((name) => scene.allTunables.get(name) as Tunable)
    .filter((tunable) => !isSameValue(currentValue(tunable, overrides), currentValue(tunable, from)));
  return Object.fromEntries(changed.map((tunable) => [tunable.name, currentValue(tunable, overrides)]));
}

/** The tuned values that go on into a new version of a scene. A default that was edited wins over a slider. */
export function survivingTuning(setup: Setup, next: SceneSpec): { set: Overrides; losses: string[] } {
  const tuned = changesOf(setup);
  const isEdited = (name: string): boolean =>
    !isSameValue((setup.scene.allTunables.get(name) as Tunable).value, (next.allTunables.get(name) as Tunable).value);
  const valid = Object.entries(stillValid(tuned, next.allTunables));
  const set = Object.fromEntries(valid.filter(([name]) => !isEdited(name)));
  const losses = Object.entries(tuned).flatMap(([name, value]) => {
    const now = next.allTunables.get(name)?.value;
    if (Object.hasOwn(set, name) || (now !== undefined && isSameValue(now, value))) return [];
    return [`${name} was tuned to ${value}, and ${now === undefined ? 'is gone' : `is now ${now}, as the file says`}.`];
  });
  return { set, losses };
}
