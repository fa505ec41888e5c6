// What brains can hear: the noises that actors make, and the alerts that allies call out to one another.
import { hear, middleOf, type Noise } from '../../body/index.js';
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

export const NOISE_FIELDS = { noises: listField(loadNoise, (noise) => ({ ...noise })) };

declare module '../state/state.js' {
  interface SurroundingFields extends ValuesOf<typeof NOISE_FIELDS> {}
}

export function audibleNoises({ surroundings, tick: now }: WorldState): TimedNoise[] {
  return surroundings.noises.filter(({ tick }) => now - tick < NOISE_TICKS);
}

export function makeNoise(actor: ActorState, name: string, carries: number): void {
  const { world, id } = actor;
  const noise = { name, ...middleOf(actor), carries, source: id, tick: world.tick };
  changeSurroundings(world, { noises: [...audibleNoises(world), noise] });
}

export function alertAllies(caller: ActorState, about: Point, earshot: number): void {
  const { world, id, team } = caller;
  const from = middleOf(caller);
  const call = [{ x: from.x, y: from.y, name: 'alert', carries: earshot, source: id }];
  const isInRange = ({ x, y, height }: ActorState): boolean =>
    Math.abs(x - from.x) <= earshot && Math.abs(y - from.y) <= earshot + height;
  const isAlly = (other: ActorState): boolean =>
    other !== caller && other.team === team && !other.spec.isProjectile && other.isAlive();
  const hears = (other: ActorState): boolean =>
    isAlly(other) && hear({ level: world.level, ...middleOf(other) }, call) !== undefined;
  sendAlert(world, Object.freeze({ ...about, caller: id }), world.actors.filter(isInRange), hears);
}

function loadNoise(data: unknown, place: string): TimedNoise {
  const saved = inSave.record(data, place);
  const [carries, source, tick] = ['carries', 'source', 'tick'].map((key) =>
    inSave.number(saved[key], `${place}.${key}`, { min: 0 }),
  );
  const { x, y } = checkedPoint(saved, inSave, place);
  return { name: inSave.text(saved.name, `${place}.name`), x, y, carries, source, tick };
}
