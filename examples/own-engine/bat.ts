import { brainsFor } from 'foekit';
import type { Box } from './engine.js';

interface Flyer extends Box {
  vx: number;
  vy: number;
  readonly cave: { readonly knight: Box & { isHitBy(attacker: Box): boolean } };
}

const { machine, guard, between } = brainsFor<Flyer>()({ name: 'bat' });
const isHigh = guard('is high up', ({ body }) => body.y <= 70);
const DIVE_SECONDS = 0.6;

export const batBrain = machine({
  initial: 'follow',
  states: {
    follow: {
      update: ({ body }) => Object.assign(body, { vx: Math.sign(body.cave.knight.x - body.x) * 30, vy: 0 }),
      after: { seconds: between(3, 5), to: 'hover' },
    },
    hover: {
      telegraph: 'dive',
      enter: ({ body }) => Object.assign(body, { vx: 0, vy: -15 }),
      after: { seconds: 0.5, to: 'dive' },
    },
    dive: {
      attack: 'dive',
      enter({ body }) {
        body.vx = (body.cave.knight.x - body.x) / DIVE_SECONDS;
        body.vy = (body.cave.knight.y + 8 - body.y) / DIVE_SECONDS;
      },
      update: ({ body }) => body.cave.knight.isHitBy(body),
      after: { seconds: DIVE_SECONDS, to: 'climb' },
    },
    climb: { enter: ({ body }) => Object.assign(body, { vx: 0, vy: -50 }), when: { if: isHigh, to: 'follow' } },
  },
});
