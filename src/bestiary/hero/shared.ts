// What the side-view hero and the top-down hero have in common.

import { type During, tunable } from 'foekit';
import { type Actor, TICKS_PER_SECOND } from 'foekit/world';

export const SHARED_TUNING = {
  rollTime: 0.35,
  rollEvery: 0.75,
  slashTime: 0.3,
  slashEvery: 0.5,
  /** How many seconds a button press is remembered while the hero cannot act on it. */
  buffer: tunable(0.1, { min: 0, max: 1 }),
  bulletTime: { scale: tunable(0.35, { min: 0, max: 1 }), ease: tunable(0.5, { min: 0, max: 60 }) },
};

/** These count real ticks rather than game time, because a player's hands do not slow down in bullet time. */
export const SHARED_MEMORY = { rollWanted: 0, slashWanted: 0, slowed: 0 };

export const SHARED_CONTROLS = [
  'left',
  'right',
  'up',
  'down',
  'roll',
  'slash',
  'slow',
  'aimLeft',
  'aimRight',
  'aimUp',
  'aimDown',
];

interface SharedContext {
  readonly body: Actor;
  readonly tuning: { readonly buffer: number; readonly bulletTime: { readonly scale: number; readonly ease: number } };
  readonly memory: typeof SHARED_MEMORY;
}

export const dodging: During<{ readonly body: Actor }> = {
  enter: ({ body }) => {
    body.dodging = true;
  },
  exit: ({ body }) => {
    body.dodging = false;
  },
};

export function ticksIn(seconds: number): number {
  return Math.max(1, Math.round(seconds * TICKS_PER_SECOND));
}

/** Returns -1, 0 or 1, according to which of two opposite controls is held. */
export function axis(body: Actor, less: string, more: string): number {
  return Number(body.held(more)) - Number(body.held(less));
}

/** Buffers presses of roll and slash, and eases bullet time in and out. */
export function applyPlayerInput({ body, tuning: { buffer, bulletTime }, memory }: SharedContext): void {
  memory.rollWanted = body.held('roll') ? ticksIn(buffer) : Math.max(memory.rollWanted - 1, 0);
  memory.slashWanted = body.held('slash') ? ticksIn(buffer) : Math.max(memory.slashWanted - 1, 0);

  const wanted = body.held('slow') && body.health > 0;
  if (!wanted && memory.slowed === 0) return;
  const full = ticksIn(bulletTime.ease);
  memory.slowed = Math.min(memory.slowed + (wanted ? 1 : -1), full);
  body.world.timeScale = 1 - ((1 - bulletTime.scale) * memory.slowed) / full;
}
