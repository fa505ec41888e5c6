// A hero with no weapon. Running is heard, sneaking is not, and a stone makes a noise where it lands.
import { brainsFor, hypot } from 'foekit';
import { type Actor, creature, projectile } from 'foekit/world';

const stone = projectile({
  name: 'stone',
  width: 0.3,
  height: 0.3,
  damage: 0,
  gravity: 0.4,
  die: ({ body }) => body.sound('clatter', { carries: 9 }),
});

const { machine, guard, not, tuned } = brainsFor<Actor>()({
  name: 'thief',
  tuning: { run: 4, sneak: 2.2, loudness: 5, throw: { speed: 12, lift: 4, every: 3 } },
});
const runs = guard('runs', ({ body }) => !body.held('sneak') && (body.vx !== 0 || body.vy !== 0));
const throws = guard('throws', ({ body }) => body.pressed('throw'));

const brain = machine({
  parallel: true,
  states: {
    legs: {
      initial: 'quiet',
      update: ({ body, tuning }) => {
        const x = Number(body.held('right')) - Number(body.held('left'));
        const y = Number(body.held('down')) - Number(body.held('up'));
        const speed = (body.held('sneak') ? tuning.sneak : tuning.run) / (hypot(x, y) || 1);
        body.move(x * speed, y * speed);
      },
      states: {
        quiet: { when: { if: runs, to: 'loud' } },
        loud: {
          at: { every: 0.3, do: ({ body, tuning }) => body.sound('footsteps', { carries: tuning.loudness }) },
          when: { if: not(runs), to: 'quiet' },
        },
      },
    },
    arm: {
      initial: 'ready',
      states: {
        ready: { when: { if: throws, to: 'thrown' } },
        thrown: {
          enter: ({ body, tuning }) => {
            const { speed, lift } = tuning.throw;
            body.fire('stone', { vx: body.heading.x * speed, vy: body.heading.y * speed, vz: lift });
          },
          after: { seconds: tuned.throw.every, to: 'ready' },
        },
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
