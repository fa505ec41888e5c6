// Seen from above: a ring of sparks, a lunge, and from half health, moths that bite.
import { brainsFor, cos, sin } from 'foekit';
import { topDownHero } from 'foekit/bestiary';
import { distanceBetween, hitbox, moveToward, slain } from 'foekit/body';
import { creature, projectile, scene } from 'foekit/world';

const stop = ({ body }) => body.move(0, 0);

const mothKit = brainsFor()({ name: 'moth' });
const moth = creature({
  brain: mothKit.machine({
    initial: 'flutter',
    when: { if: slain, to: 'dead', force: true },
    states: {
      flutter: {
        update: ({ body }) => moveToward(body, body.hero, 2),
        exit: stop,
        when: { if: mothKit.guard('near', ({ body }) => distanceBetween(body, body.hero) < 2.2), to: 'rear' },
      },
      rear: { telegraph: 'nip', after: { seconds: 0.5, to: 'nip' } },
      nip: { attack: 'nip', enter: ({ body }) => body.strike('nip'), after: { seconds: 0.6, to: 'flutter' } },
      dead: { final: true },
    },
  }),
  width: 0.6,
  height: 0.6,
  health: 5,
  hitboxes: { nip: { width: 4, height: 4 } },
});

const { machine, guard, tuned } = brainsFor()({
  name: 'lantern',
  tuning: { glowTime: 0.6, sparks: 24, calm: { glow: 60, lean: 40 }, dim: { glow: 40, lean: 30, call: 30 } },
});

function burst({ body, tuning }) {
  for (let i = 0; i < tuning.sparks; i++) {
    const angle = (2 * Math.PI * i) / tuning.sparks;
    body.fire('spark', { vx: 8 * cos(angle), vy: 8 * sin(angle) });
  }
}

const lantern = creature({
  brain: machine({
    initial: 'hover',
    when: { if: slain, to: 'dead', force: true },
    states: {
      hover: {
        after: {
          seconds: 0.5,
          choose: [
            { if: guard('dim', ({ body }) => body.health <= body.maxHealth / 2), pick: tuned.dim },
            { pick: tuned.calm },
          ],
        },
      },
      glow: { telegraph: 'ring', after: { seconds: tuned.glowTime, to: 'ring' } },
      ring: { attack: 'ring', enter: burst, after: { seconds: 0.3, to: 'hover' } },
      lean: { telegraph: 'lunge', after: { seconds: 0.5, to: 'lunge' } },
      lunge: {
        attack: 'lunge',
        during: hitbox('flame'),
        enter: ({ body }) => moveToward(body, body.hero, 14),
        exit: stop,
        after: { seconds: 0.6, to: 'hover' },
      },
      call: {
        enter: ({ body }) => body.shotsOut('moth') < 2 && body.fire('moth'),
        after: { seconds: 0.4, to: 'hover' },
      },
      dead: { final: true },
    },
  }),
  boss: true,
  width: 1.2,
  height: 1.8,
  health: 100,
  hitboxes: { flame: { width: 1.6, height: 1.6, damage: 3 } },
  fires: [projectile({ name: 'spark', width: 0.4, height: 0.4, damage: 3 }), moth],
});

const row = (inside = '') => `#${inside.padEnd(26, '.')}#`;

export default scene({
  name: 'lantern',
  perspective: 'top-down',
  hero: topDownHero,
  cast: { L: lantern },
  level: [
    '#'.repeat(28),
    ...Array(6).fill(row()),
    row('...@...............L'),
    ...Array(6).fill(row()),
    '#'.repeat(28),
  ].join('\n'),
});
