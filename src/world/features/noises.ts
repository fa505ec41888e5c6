// What brains can hear: the noises that actors make, and the alerts that allies call out to one another.
import { hear, middleOf, type Noise } from '../../body/index.js';
import { indexNoises } from '../../body/internal.js';
import { inSave } from '../../core/index.js';
import { checkedPoint } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { TICKS_PER_SECOND } from '../constants.js';
import { listField, type ValuesOf } from '../state/fields.js';
import { type ActorState, changeSurroundings, type WorldState } from '../state/state.js';
import { sendAlert } from '../systems/events.js';

type TimedNoise = Noise & { readonly tick: number };

/** For how many ticks a noise can be heard. */
const NOISE_TICKS = TICKS_PER_SECOND / 4;
/** Up to this many noises are quicker to go through one by one than to search by position. */
const MAX_UNINDEXED = 128;

export const NOISE_FIELDS = { noises: listField(loadNoise, (noise) => ({ ...noise })) };

/** What a world keeps so that making or hearing a noise need not go through all the others. */
export class NoiseCache {
  /** The last copy of the noises that was made, with the world's tick and count of snapshots at that time. */
  copy: { noises: TimedNoise[]; tick: number; snapshots: number } | undefined = undefined;
  /** The noises that can be heard at a tick, among the first `count` of those in `source`. */
  audible: { noises: TimedNoise[]; tick: number; source: readonly TimedNoise[]; count: number } | undefined = undefined;
}

declare module '../state/state.js' {
  interface SurroundingFields extends ValuesOf<typeof NOISE_FIELDS> {}
  interface WorldState {
    readonly noiseCache: NoiseCache;
  }
}

/** A short list is made afresh for each caller. All the callers of a tick share a long one, which `hear` searches by position. */
export function audibleNoises(world: WorldState): readonly Noise[] {
  const { surroundings, noiseCache, tick } = world;
  const source = surroundings.noises;
  if (source.length <= MAX_UNINDEXED) return audibleAt(tick, source);
  if (noiseCache.audible?.source !== source || noiseCache.audible.tick !== tick) {
    noiseCache.audible = { noises: audibleAt(tick, source), tick, source, count: source.length };
    indexNoises(noiseCache.audible.noises);
  }
  const { audible } = noiseCache;
  while (audible.count < source.length) audible.noises.push(source[audible.count++]);
  return audible.noises;
}

export function makeNoise(actor: ActorState, name: string, carries: number): void {
  const { world, id } = actor;
  noisesToChange(world).push({ name, ...middleOf(actor), carries, source: id, tick: world.tick });
}

/** Returns the world's noises. They are first copied if a snapshot may share them, or if some may have died away. */
function noisesToChange(world: WorldState): TimedNoise[] {
  const { noiseCache, surroundings, tick, snapshots } = world;
  const { copy } = noiseCache;
  if (copy?.noises === surroundings.noises && copy.tick === tick && copy.snapshots === snapshots) return copy.noises;
  const noises = audibleAt(tick, surroundings.noises);
  noiseCache.copy = { noises, tick, snapshots };
  changeSurroundings(world, { noises });
  return noises;
}

function audibleAt(now: number, noises: readonly TimedNoise[]): TimedNoise[] {
  return noises.filter(({ tick }) => now - tick < NOISE_TICKS);
}

export function alertAllies(caller: ActorState, about: Point, earshot: number): void {
  const { world, id, team } = caller;
  const { creatures } = world.actorList;
  const from = middleOf(caller);
  const call = [{ x: from.x, y: from.y, name: 'alert', carries: earshot, source: id }];
  const isAlly = (other: ActorState): boolean => other !== caller && other.team === team && other.isAlive();
  const hears = (other: ActorState): boolean =>
    isAlly(other) && hear({ level: world.level, ...middleOf(other) }, call) !== undefined;
  const near = creatures.isCrowd ? creatures.around(from, earshot) : creatures.members;
  sendAlert(world, Object.freeze({ ...about, caller: id }), near, hears);
}

function loadNoise(data: unknown, place: string): TimedNoise {
  const saved = inSave.record(data, place);
  const [carries, source, tick] = ['carries', 'source', 'tick'].map((key) =>
    inSave.number(saved[key], `${place}.${key}`, { min: 0 }),
  );
  const { x, y } = checkedPoint(saved, inSave, place);
  return { name: inSave.text(saved.name, `${place}.name`), x, y, carries, source, tick };
}
