import { isRecord, show } from '../../../core/index.js';
import type { Effect, GameTraceEntry, SavedActor, SavedState } from '../../../game/internal.js';

/** What a tick showed: its trace, and then its effects. */
export type TickOutput = readonly (GameTraceEntry | Effect)[];

/** One playing of a tick. */
export interface TickResult {
  readonly state: SavedState;
  readonly output: TickOutput;
}

/** What came out differently, and whose doing that is. With no actor, it is the scene's. */
export interface Difference {
  readonly actor?: { readonly id: number; readonly kind: string };
  readonly what: string;
}

const HERO_ID = 1;

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Compares two playings of a tick that began alike. `present` is the ids of the actors that were there before it. */
export function findDifference(first: TickResult, second: TickResult, present: readonly number[]): Difference | undefined {
  const [a, b] = [first.state, second.state];
  const inMemory = differenceIn(a.memory, b.memory, ['memory']);
  if (inMemory) return { what: inMemory };

  const allActors = [...a.actors, ...b.actors];
  const withId = (id: number, actors: readonly SavedActor[] = allActors): SavedActor | undefined =>
    actors.find((actor) => actor.id === id);
  const at = [...first.output, undefined].findIndex((each, i) => !isSame(each, second.output[i]));
  const differing = at < 0 ? [] : [first.output[at], second.output[at]];
  const inOutput = `first ${outputText(differing[0])}, then ${outputText(differing[1])}`;
  const hit = differing.find((each) => each && 'attacker' in each);
  if (hit && 'attacker' in hit) return { actor: withId(hit.attacker), what: inOutput };

  // Brains tick in order of id, so the first that differs was not led astray by another. The hero seldom is the cause.
  const ids = [...new Set(allActors.map(({ id }) => id))].sort(
    (x, y) => Number(x === HERO_ID) - Number(y === HERO_ID) || x - y,
  );
  for (const id of ids) {
    const [one, other] = [withId(id, a.actors), withId(id, b.actors)];
    if (isSame(one, other)) continue;
    const actor = withId(id) as SavedActor;
    const what = (one && other && differenceIn(one, other, [])) || 'it was there only once';
    if (present.includes(id)) return { actor, what: differing.some((each) => each?.actor === id) ? inOutput : what };
    return { actor: withId(actor.shooter), what: `a new ${actor.kind}: ${what}` };
  }
  const output = differing[0] ?? differing[1];
  if (output) return { actor: withId(output.actor), what: inOutput };
  const elsewhere = differenceIn(a, b, []);
  return elsewhere === undefined ? undefined : { what: elsewhere };
}

function outputText(output: TickOutput[number] | undefined): string {
  if (!output) return 'nothing';
  if ('type' in output) return `the ${output.type} ${show(output.name)}${output.pitch ? ` at pitch ${output.pitch}` : ''}`;
  if (output.event === 'hit') return `a hit of ${output.damage} by ${show(output.name)}`;
  return `${output.event === 'transition' ? 'a route to' : output.event} ${show(output.name)}`;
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
