import { brainsFor } from 'foekit';
import { halt, hitbox, isNear, slain, steer } from 'foekit/body';
import { type Actor, creature } from 'foekit/world';

const { machine, guard, tuned } = brainsFor<Actor>()({
  name: 'wisp',
  tuning: { speed: 3.5, acceleration: 20, windUp: 0.6 },
});

const close = guard('close', ({ body }) => isNear(body, body.hero, 1.5));

/** The oracle's minion. It drifts up to the hero and bursts, so he cannot stay in a gap between the shots. */
export const wisp = creature({
  brain: machine({
    initial: 'drift',
    when: { if: slain, to: 'dead', force: true },
    states: {
      drift: {
        update: ({ body, tuning, dt }) => steer(body, tuning, dt).seek(body.hero).go(),
        exit: halt,
        when: { if: close, to: 'swell' },
      },
      swell: { telegraph: 'burst', after: { seconds: tuned.windUp, to: 'burst' } },
      burst: { attack: 'burst', during: hitbox('glow'), after: { seconds: 0.2, to: 'rest' } },
      rest: { after: { seconds: 1, to: 'drift' } },
      dead: { final: true },
    },
  }),
  width: 0.8,
  height: 0.8,
  health: 1,
  hitboxes: { glow: { width: 3, height: 3, damage: 2 } },
});
