// A hero with no weapon. Running is heard, sneaking is not, and a stone makes a noise where it lands.
import { brainsFor, type ContextOf, hypot } from 'foekit';
import { type Actor, creature, projectile } from 'foekit/world';

const stone = projectile({
  name: 'stone',
  width: 0.3,
  height: 0.3,
  damage: 0,
  gravity: 0.4,
  die: ({ body }) => body.sound('clatter', { carries: 9 }),
});

const kit = brainsFor<Actor>()({
  name: 'thief',
  tuning: { run: 4, sneak: 2.2, loudness: 5, throw: { speed: 12, lift: 4, every: 3 } },
});
const { machine, guard, tuned } = kit;
type Context = ContextOf<typeof kit>;

const throws = guard('throws', ({ body }) => body.pressed('throw'));

function steer({ body, tuning }: Context): void {
  const x = Number(body.held('right')) - Number(body.held('left'));
  const y = Number(body.held('down')) - Number(body.held('up'));
  const speed = (body.held('sneak') ? tuning.sneak : tuning.run) / (hypot(x, y) || 1);
  body.move(x * speed, y * speed);
}

function tread({ body, tuning }: Context): void {
  const isRunning = hypot(body.vx, body.vy) > (tuning.sneak + tuning.run) / 2;
  if (isRunning) body.sound('footsteps', { carries: tuning.loudness });
}

function hurl({ body, tuning }: Context): void {
  const { speed, lift } = tuning.throw;
  body.fire('stone', { vx: body.heading.x * speed, vy: body.heading.y * speed, vz: lift });
}

const brain = machine({
  parallel: true,
  states: {
    legs: { update: steer, at: { every: 0.3, do: tread } },
    arm: {
      initial: 'ready',
      states: {
        ready: { when: { if: throws, to: 'thrown' } },
        thrown: { enter: hurl, after: { seconds: tuned.throw.every, to: 'ready' } },
      },
    },
  },
});

export const thief = creature({
  brain,
  width: 0.6,
  height: 1.6,
  health: 1,
  fires: [stone],
  controls: ['left', 'right', 'up', 'down', 'sneak', 'throw'],
});
