import type { ActorView } from 'foekit/world';
import { clamp, type Vector } from '../maths.js';

/** A four-legged body's pose, in tiles at its usual size. Points are from the ground. */
export interface Stance {
  readonly rump: Vector;
  readonly chest: Vector;
  readonly head: Vector;
  readonly nearFore: Vector;
  readonly farFore: Vector;
  readonly nearHind: Vector;
  readonly farHind: Vector;
  /** In radians: the muzzle below level, the jaw's gape, and the tail above level. */
  readonly nod: number;
  readonly jaw: number;
  readonly tail: number;
  /** How far its quills stand up, from 0 to 1. */
  readonly hackles: number;
}

const STANDING: Stance = {
  rump: [-0.42, -0.64],
  chest: [0.26, -0.62],
  head: [0.58, -0.8],
  nearFore: [0.24, 0],
  farFore: [0.38, 0],
  nearHind: [-0.54, 0],
  farHind: [-0.36, 0],
  nod: 0.1,
  jaw: 0,
  tail: -0.5,
  hackles: 0.1,
};
const SNIFFING: Stance = { ...STANDING, chest: [0.26, -0.52], head: [0.58, -0.36], nod: 0.9, tail: 0.3 };
const RUNNING: Stance = { ...STANDING, chest: [0.28, -0.56], head: [0.64, -0.66], jaw: 0.2, tail: 0, hackles: 0.25 };
const WARY: Stance = { ...STANDING, rump: [-0.42, -0.58], chest: [0.26, -0.52], head: [0.6, -0.52], hackles: 0.5 };
const CROUCHED: Stance = {
  ...STANDING,
  rump: [-0.52, -0.6],
  chest: [0.06, -0.26],
  head: [0.42, -0.28],
  nearFore: [0.46, 0],
  farFore: [0.6, 0],
  nod: -0.15,
  jaw: 0.5,
  tail: 1.2,
  hackles: 1,
};
const RISING: Stance = {
  ...RUNNING,
  rump: [-0.38, -0.42],
  chest: [0.24, -0.72],
  head: [0.54, -0.92],
  nearFore: [0.52, -0.46],
  farFore: [0.6, -0.56],
  nearHind: [-0.9, 0],
  farHind: [-0.76, 0.06],
  nod: -0.25,
};
const FALLING: Stance = {
  ...RUNNING,
  rump: [-0.38, -0.78],
  chest: [0.26, -0.54],
  head: [0.6, -0.6],
  nearFore: [0.46, 0],
  farFore: [0.62, -0.04],
  nearHind: [-0.6, -0.4],
  farHind: [-0.44, -0.34],
  nod: 0.35,
  tail: 0.8,
};
const POUNCING: Stance = {
  rump: [-0.44, -0.5],
  chest: [0.26, -0.56],
  head: [0.56, -0.76],
  nearFore: [0.88, -0.26],
  farFore: [0.92, -0.46],
  nearHind: [-1.1, -0.3],
  farHind: [-1, -0.16],
  nod: -0.2,
  jaw: 0.85,
  tail: 0.1,
  hackles: 0.8,
};
const WINDED: Stance = {
  ...STANDING,
  rump: [-0.4, -0.36],
  chest: [0.24, -0.48],
  head: [0.58, -0.44],
  farFore: [0.54, 0],
  nod: 0.45,
  jaw: 0.35,
  hackles: 0,
};
const REELING: Stance = {
  ...RISING,
  rump: [-0.42, -0.4],
  nearHind: [-0.4, 0],
  farHind: [-0.26, 0],
  nod: -0.8,
  jaw: 0.6,
};
const DEAD: Stance = {
  rump: [-0.42, -0.15],
  chest: [0.24, -0.19],
  head: [0.62, -0.13],
  nearFore: [0.84, -0.03],
  farFore: [0.7, -0.03],
  nearHind: [-1.05, -0.03],
  farHind: [-0.96, -0.03],
  nod: 0.1,
  jaw: 0.15,
  tail: -0.3,
  hackles: 0,
};

/** `gait` is how far it is into its stride, in radians. */
export function stalkerStance(actor: ActorView, gait: number, time: number): Stance {
  const { states, vx, vy } = actor;
  const is = (state: string): boolean => states.includes(state);
  if (actor.health === 0) return DEAD;
  if (actor.staggered) return REELING;
  if (is('pounce')) return POUNCING;
  if (!actor.onFloor) return vy < 0 ? RISING : FALLING;
  if (is('crouch')) return { ...CROUCHED, rump: [-0.52 + Math.sin(time * 32) * 0.05, -0.6] };
  if (is('recover')) return { ...WINDED, jaw: 0.35 + Math.sin(time * 18) * 0.2 };
  if (is('sniff')) return { ...SNIFFING, nod: 0.9 + Math.sin(time * 13) * 0.12 };
  const stance = is('circle') ? WARY : is('chase') && vx !== 0 ? RUNNING : STANDING;
  return vx === 0 ? stance : trotting(stance, gait, clamp(Math.abs(vx) * 0.07, 0.2, 0.42));
}

/** Diagonal legs step together. */
function trotting(stance: Stance, gait: number, reach: number): Stance {
  const foot = (x: number, at: number): Vector => [x + Math.sin(at) * reach, -Math.max(Math.cos(at), 0) * reach * 0.7];
  const bobbed = ([x, y]: Vector, lag: number): Vector => [x, y + Math.sin(2 * gait + lag) * reach * 0.1];
  return {
    ...stance,
    rump: bobbed(stance.rump, 0),
    chest: bobbed(stance.chest, 1.5),
    nearFore: foot(0.32, gait),
    farHind: foot(-0.46, gait),
    farFore: foot(0.32, gait + Math.PI),
    nearHind: foot(-0.46, gait + Math.PI),
  };
}
