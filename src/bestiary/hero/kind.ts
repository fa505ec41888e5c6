import { creature, type Kind } from 'foekit/world';
import { heroBrain } from './brain.js';
import { heedPlayer, SHARED_CONTROLS, ticksIn } from './shared.js';

const SLASH = { width: 3.75, height: 3.75 };
const SLASH_REACH = 1.9;

/** The player's character in side view. He runs, jumps, rolls, slashes and slows time. */
export const hero: Kind = creature({
  brain: heroBrain,
  team: 'hero',
  width: 0.9,
  height: 1.9,
  health: 10,
  invulnerability: 1,
  pushes: true,
  hitboxes: {
    ahead: { ...SLASH, x: SLASH_REACH },
    up: { ...SLASH, y: -SLASH_REACH },
    down: { ...SLASH, y: SLASH_REACH },
  },
  controls: [...SHARED_CONTROLS, 'jump'],
  step: (context) => {
    const { body, tuning, memory } = context;
    memory.jumpWanted = body.pressed('jump') ? ticksIn(tuning.buffer) : Math.max(memory.jumpWanted - 1, 0);
    memory.graceLeft = body.onFloor ? ticksIn(tuning.ledgeGrace) + 1 : Math.max(memory.graceLeft - 1, 0);
    heedPlayer(context);
  },
});
