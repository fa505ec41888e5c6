import { creature, type Kind, TICKS_PER_SECOND } from 'foekit/world';
import { type HeroContext, heroBrain } from './brain.js';

type RuleContext = Pick<HeroContext, 'body' | 'tuning' | 'memory'>;

const SLASH = { width: 3.75, height: 3.75 };
const SLASH_REACH = 1.9;

function ticksIn(seconds: number): number {
  return Math.max(1, Math.round(seconds * TICKS_PER_SECOND));
}

/** These count real ticks, because a player's hands do not slow down in bullet time. */
function rememberPresses({ body, tuning, memory }: RuleContext): void {
  const buffer = ticksIn(tuning.buffer);
  memory.jumpWanted = body.pressed('jump') ? buffer : Math.max(memory.jumpWanted - 1, 0);
  memory.rollWanted = body.held('roll') ? buffer : Math.max(memory.rollWanted - 1, 0);
  memory.slashWanted = body.held('slash') ? buffer : Math.max(memory.slashWanted - 1, 0);
  memory.graceLeft = body.onFloor ? ticksIn(tuning.ledgeGrace) + 1 : Math.max(memory.graceLeft - 1, 0);
}

function easeBulletTime({ body, tuning: { bulletTime }, memory }: RuleContext): void {
  const wanted = body.held('slow') && body.health > 0;
  if (!wanted && memory.slowed === 0) return;
  const full = ticksIn(bulletTime.ease);
  memory.slowed = Math.min(memory.slowed + (wanted ? 1 : -1), full);
  body.world.timeScale = 1 - ((1 - bulletTime.scale) * memory.slowed) / full;
}

/** The player's character in side view. He runs, jumps, rolls, slashes and slows time. */
export const hero: Kind = creature({
  brain: heroBrain,
  team: 'hero',
  width: 0.9,
  height: 1.9,
  health: 10,
  invulnerability: 1,
  hitboxes: {
    ahead: { ...SLASH, x: SLASH_REACH },
    up: { ...SLASH, y: -SLASH_REACH },
    down: { ...SLASH, y: SLASH_REACH },
  },
  controls: ['left', 'right', 'up', 'down', 'jump', 'roll', 'slash', 'slow', 'aimLeft', 'aimRight', 'aimUp', 'aimDown'],
  step: (context) => {
    rememberPresses(context);
    easeBulletTime(context);
  },
});
