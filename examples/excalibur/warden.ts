// A boss of this game's own. His lunge can be parried, which makes him kneel, and his orbs can be sent back at him.
import { brainsFor } from 'foekit';
import { defence, hitbox, isNear, pattern, slain, steer, warning } from 'foekit/body';
import { type Actor, type CombatEvents, creature } from 'foekit/world';

const { machine, guard, tuned } = brainsFor<Actor, CombatEvents>()({
  name: 'warden',
  tuning: { walk: { speed: 2, acceleration: 20 }, reach: 3.5, patience: 2.5, windUp: 0.7, kneeling: 2 },
});
const inReach = guard('in reach', ({ body, tuning }) => isNear(body, body.hero, tuning.reach));
const stand = ({ body }: { body: Actor }) => body.move(0, 0);

const brain = machine({
  initial: 'stalk',
  when: { if: slain, to: 'dead', force: true },
  states: {
    stalk: {
      update: ({ body, tuning, dt }) =>
        steer(body, tuning.walk, dt).seek(body.hero).avoidWalls(body.level, 1.5, 2).go(),
      exit: stand,
      when: { if: inReach, to: 'aim' },
      after: { seconds: tuned.patience, to: 'chant' },
    },
    aim: {
      telegraph: 'lunge',
      during: warning('spear'),
      enter: ({ body }) => body.aimHitbox('spear', { toward: body.hero }),
      after: { seconds: tuned.windUp, to: 'lunge' },
    },
    lunge: { attack: 'lunge', during: hitbox('spear'), on: { parried: 'kneel' }, after: { seconds: 0.2, to: 'rest' } },
    chant: { telegraph: 'orbs', after: { seconds: tuned.windUp, to: 'orbs' } },
    orbs: { attack: 'orbs', during: pattern('orbs'), after: { seconds: 1, to: 'rest' } },
    rest: { after: { seconds: 0.8, to: 'stalk' } },
    kneel: { during: defence('exposed'), after: { seconds: tuned.kneeling, to: 'stalk' } },
    dead: { final: true, enter: stand },
  },
});

export const warden = creature({
  brain,
  boss: true,
  width: 1.3,
  height: 2,
  health: 24,
  defences: { exposed: { damage: 3 } },
  hitboxes: { spear: { length: 4, width: 0.7, damage: 2 } },
  patterns: {
    orbs: {
      aim: 'target',
      repeat: 3,
      every: 0.3,
      spin: 0.1,
      count: 14,
      bullet: { style: 'orb', radius: 0.22, speed: 4.5 },
    },
  },
});
