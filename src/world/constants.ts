// The fixed rules and the limits of every world.
import type { Facing } from '../body/index.js';
import { FLICKS_PER_SECOND } from '../core/index.js';
import { TOP_SPEED } from '../level/internal.js';

/** How many steps a world takes in a second of real time. */
export const TICKS_PER_SECOND = 60;
export const FLICKS_PER_TICK = FLICKS_PER_SECOND / TICKS_PER_SECOND;

/** How fast falling things speed up, in tiles a second per second. A kind's `gravity` multiplies it. */
export const GRAVITY = 49;
/** How fast knockback slows down, in tiles a second per second. */
export const KNOCKBACK_DRAG = 60;
/** An actor that falls this many tiles below the level dies. */
export const DEADLY_DEPTH = 10;

export const MAX_ACTORS = 50_000;
/** How many bullets of patterns can fly in one world at once. Any further bullet is not fired. */
export const MAX_BULLETS = 100_000;
export const MAX_HEROES = 8;
/** A world takes no step past this tick, so that any save that opens can be saved again. */
export const MAX_TICK = 1e15;
export const FACINGS: readonly Facing[] = [-1, 1];
export const ID_LIMITS = { min: 1, max: 0x7fff_ffff, integer: true } as const;
export const SPEED_LIMITS = { min: -TOP_SPEED, max: TOP_SPEED } as const;
/** Where an actor can be put, and where a creature can be. Paths can be searched from anywhere in this range. */
export const PLACEMENT_LIMITS = { min: -1e8, max: 1e8 } as const;
export const GRAVITY_SCALE_LIMITS = { min: -1000, max: 1000 } as const;
