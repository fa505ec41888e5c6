import { FLICKS_PER_SECOND, toFlicks } from '../core/index.js';

/** How many steps a world takes in a second of real time. */
export const TICKS_PER_SECOND = 60;
export const TICK = FLICKS_PER_SECOND / TICKS_PER_SECOND;

/** How fast things fall, in tiles a second, each second. A kind's `gravity` multiplies it. */
export const GRAVITY = 49;
/** How fast knockback wears off, in tiles a second, each second. */
export const KNOCKBACK_DRAG = 60;
/** An actor this many tiles below the level dies. */
export const DEADLY_DEPTH = 10;
export const CORPSE_TIME = toFlicks(5);

export const MOST_ACTORS = 50_000;
export const IDS = { min: 1, max: 0x7fff_ffff, integer: true } as const;
export const SPEEDS = { min: -1e6, max: 1e6 } as const;
/** Where an actor can be put, and a creature can be. It is well inside what paths can be searched from. */
export const SPOTS = { min: -1e8, max: 1e8 } as const;
export const GRAVITY_SCALES = { min: -1000, max: 1000 } as const;
/** Enough to put the feet below a one-way tile's top. */
export const DROP_NUDGE = 0.001;

/** A world takes no step past this, so that whatever opens can be saved again. */
export const LAST_TICK = 1e15;
