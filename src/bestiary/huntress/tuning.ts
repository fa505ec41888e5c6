// The huntress's tunables, including the odds of each move.

import { brainsFor, type ContextOf, tunable } from 'foekit';
import type { Attacking, Living, Moving, Sensing, Showing } from 'foekit/body';

/** All that the huntress asks of a body. */
export type HuntressBody = Moving & Living & Sensing & Attacking & Showing;

/** Her size in tiles. Her brain assumes this size if her body reports none. */
export const SIZE = { width: 1.25, height: 3 };

export const kit = brainsFor<HuntressBody>()({
  name: 'huntress',
  tuning: {
    enrageAt: tunable(0.5, { min: 0, max: 1 }),
    jumpSpeed: 25,
    runSpeed: 12.5,
    runUntil: 8.75,
    squatTime: 0.5,
    floorDashSpeed: 25,
    floorDashTime: 0.5,
    aimTime: 0.5,
    airDashSpeed: tunable(37.5, { min: 1 }),
    swordWindUp: 0.65,
    swordRecovery: 0.35,
    swordSpeed: 31.25,
    silkWindUp: 0,
    silkTime: 0.9,
    barbWindUp: 0.8,
    barbs: {
      fewest: tunable(3, { min: 1, max: 100, integer: true }),
      most: tunable(6, { min: 1, max: 100, integer: true }),
      crowd: tunable(10, { min: 0, integer: true }),
      lowest: 3,
      highest: 9,
    },
    // For each phase: the lengths of her rests in seconds, and the odds in percent of what follows each move.
    calm: {
      rest: [0, 0.25, 0.5],
      idle: { jump: 25, run: 25, squat: 30, throwSilk: 10, throwSword: 10 },
      jump: { aim: 50, fall: 30, throwSilk: 20 },
      run: { squat: 75, throwSilk: 25 },
      throwSword: { squat: 50, jump: 30, idle: 20 },
      throwSilk: { aim: 25, fall: 75 },
    },
    enraged: {
      rest: [0, 0.25],
      idle: { jump: 25, throwSword: 35, throwSilk: 10, throwBarb: 20, squat: 10 },
      jump: { throwSilk: 50, fall: 30, aim: 20 },
      run: { throwSilk: 75, squat: 25 },
      throwSword: { jump: 50, throwSilk: 30, idle: 20 },
      throwSilk: { aim: 0, fall: 100 },
    },
  },
});

export type HuntressContext = ContextOf<typeof kit>;
