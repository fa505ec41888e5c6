import { isRecord, show } from '../../../core/index.js';
import type { Effect, GameTraceEntry, SavedActor, SavedState } from '../../../game/internal.js';

/** What a tick showed: its trace, and then its effects. */
export type Shown = readonly (GameTraceEntry | Effect)[];

/** One playing of a tick. */
export interface Telling {
  readonly state: SavedState;
  readonly shown: Shown;
}

/** What came out differently, and whose doing that is. With no actor, it is the scene's. */
export interface Blame {
  readonly actor?: { readonly id: number; readonly kind: string };
  readonly what: string;
}

const HERO = 1;

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Compares two playings of a tick that began alike. `present` is the ids of the actors that were there before it. */
export function blame(first: Telling, second: Telling, present: readonly number[]): Blame | undefined {
  const [a, b] = [first.state, second.state];
  const inMemory = differenceIn(a.memory, b.memory, ['memory']);
  if (inMemory) return { what: inMemory };

  const everyone = [...a.actors, ...b.actors];
  const withId = (id: number, actors: readonly SavedActor[] = everyone): SavedActor | undefined =>
    actors.find((actor) => actor.id === id);
  const at = [...first.shown, undefined].findIndex((each, i) => !isSame(each, second.shown[i]));
  const odd = at < 0 ? [] : [first.shown[at], second.shown[at]];
  const inShown = `first ${shownText(odd[0])}, then ${shownText(odd[1])}`;
  const hit = odd.find((each) => each && 'attacker' in each);
  if (hit && 'attacker' in hit) return { actor: withId(hit.attacker), what: inShown };

  // Brains tick in order of id, so the first that differs was not led astray by another. The hero seldom is the cause.
  const ids = [...new Set(everyone.map(({ id }) => id))].sort(
    (x, y) => Number(x === HERO) - Number(y === HERO) || x - y,
  );
  for (const id of ids) {
    const [one, other] = [withId(id, a.actors), withId(id, b.actors)];
    if (isSame(one, other)) continue;
    const actor = withId(id) as SavedActor;
    const what = (one && other && differenceIn(one, other, [])) || 'it was there only once';
    if (present.includes(id)) return { actor, what: odd.some((each) => each?.actor === id) ? inShown : what };
    return { actor: withId(actor.shooter), what: `a new ${actor.kind}: ${what}` };
  }
  const shown = odd[0] ?? odd[1];
  if (shown) return { actor: withId(shown.actor), what: inShown };
  const elsewhere = differenceIn(a, b, []);
  return elsewhere === undefined ? undefined : { what: elsewhere };
}

function shownText(shown: Shown[number] | undefined): string {
  if (!shown) return 'nothing';
  if ('type' in shown) return `the ${shown.type} ${show(shown.name)}${shown.pitch ? ` at pitch ${shown.pitch}` : ''}`;
  if (shown.event === 'hit') return `a hit of ${shown.damage} by ${show(shown.name)}`;
  return `${shown.event === 'transition' ? 'a route to' : shown.event} ${show(shown.name)}`;
}

/** Such as `memory.shots was 3, then 4`. */
function differenceIn(a: unknown, b: unknown, path: readonly string[]): string | undefined {
  if (isSame(a, b)) return undefined;
  if (!((isRecord(a) && isRecord(b)) || (Array.isArray(a) && Array.isArray(b))))
    return `${path.join('.')} was ${show(a ?? null)}, then ${show(b ?? null)}`;
  const [one, other] = [a, b] as Record<string, unknown>[];
  for (const key of Object.keys({ ...one, ...other })) {
    const difference = differenceIn(one[key], other[key], key === 'brain' ? path : [...path, key]);
    if (difference) return difference;
  }
  return undefined;
}
