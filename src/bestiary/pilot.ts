// The hero of a bullet fight. Her ship aims by itself, so that the player has only to steer.

import { brainsFor, type ContextOf, hypot, tunable } from 'foekit';
import { halt, slain } from 'foekit/body';
import { type Actor, creature, type Kind } from 'foekit/world';
import { axis } from './hero/shared.js';

const kit = brainsFor<Actor>()({
  name: 'pilot',
  tuning: {
    speed: tunable(7.5, { min: 0, max: 100 }),
    focusSpeed: tunable(3, { min: 0, max: 100 }),
    fireEvery: tunable(0.125, { min: 0.01, max: 10 }),
    range: tunable(60, { min: 0, max: 1000 }),
  },
});
const { machine, guard, not } = kit;

type PilotContext = ContextOf<typeof kit>;

const focusing = guard('focusing', ({ body }) => body.held('focus'));

const brain = machine({
  initial: 'fly',
  when: { if: slain, to: 'dead', force: true },
  states: {
    fly: {
      update: (context) => steerAndFire(context, context.tuning.speed, 'spread'),
      when: { if: focusing, to: 'focus' },
    },
    focus: {
      update: (context) => steerAndFire(context, context.tuning.focusSpeed, 'stream'),
      when: { if: not(focusing), to: 'fly' },
    },
    dead: { final: true, enter: halt },
  },
});

function steerAndFire({ body, tuning }: PilotContext, speed: number, gun: string): void {
  const x = axis(body, 'left', 'right');
  const y = axis(body, 'up', 'down');
  const scale = speed / (hypot(x, y) || 1);
  body.move(x * scale, y * scale);
  if (!body.held('fire') || body.beats(tuning.fireEvery) === 0) return;
  body.lookAt(body.nearest(tuning.range, (other) => other.team !== body.team));
  body.firePattern(gun);
  body.sound('shoot', { volume: 0.25 });
}

const bolt = { style: 'bolt', speed: 32, radius: 0.14, damage: 1 };

/** A small ship that can be hit only in its core. Holding `focus` slows it down, and narrows its fire. */
export const pilot: Kind = creature({
  brain,
  team: 'hero',
  width: 0.7,
  height: 0.7,
  hurtboxes: { core: { radius: 0.08 } },
  health: 5,
  invulnerability: 2,
  patterns: {
    spread: { count: 3, arc: 0.36, bullet: bolt },
    stream: { count: 2, width: 0.4, bullet: bolt },
  },
  controls: ['left', 'right', 'up', 'down', 'fire', 'focus'],
});
