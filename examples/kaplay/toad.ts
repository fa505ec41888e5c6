// An enemy of this game's own. It leaps at a hero who is near, and spits a fan of bullets at one who is far.
import { brainsFor } from 'foekit';
import { faceHero, halt, hitbox, isNear, onFloor, pattern, slain } from 'foekit/body';
import { type Actor, creature } from 'foekit/world';

const { machine, guard, tuned } = brainsFor<Actor>()({
  name: 'toad',
  tuning: { earshot: 11, reach: 5, rest: [0.8, 1.4], windUp: 0.6, leap: { x: 6, y: 15 } },
});
const hears = guard('hears the hero', ({ body, tuning }) => isNear(body, body.hero, tuning.earshot));
const inReach = guard('in reach', ({ body, tuning }) => isNear(body, body.hero, tuning.reach));

const brain = machine({
  initial: 'sit',
  when: { if: slain, to: 'dead', force: true },
  states: {
    sit: {
      update: faceHero,
      after: {
        seconds: tuned.rest,
        choose: [{ if: inReach, to: 'crouch' }, { if: hears, to: 'swell' }, { to: 'sit' }],
      },
    },
    crouch: { telegraph: 'leap', after: { seconds: tuned.windUp, to: 'leap' } },
    leap: {
      attack: 'leap',
      during: hitbox('belly'),
      enter: ({ body, tuning: { leap } }) => body.move(body.facing * leap.x, -leap.y),
      exit: halt,
      when: { if: onFloor, since: { entered: 'leap', seconds: 0.1 }, to: 'sit' },
    },
    swell: { telegraph: 'spit', update: faceHero, after: { seconds: tuned.windUp, to: 'spit' } },
    spit: { attack: 'spit', during: pattern('spit'), after: { seconds: 0.5, to: 'sit' } },
    dead: { final: true, enter: halt },
  },
});

export const toad = creature({
  brain,
  width: 1.4,
  height: 1.1,
  health: 6,
  knockback: 5,
  hitboxes: { belly: { width: 1.4, height: 1.1 } },
  patterns: { spit: { aim: 'target', count: 3, arc: 0.6, bullet: { style: 'spit', radius: 0.2, speed: 6 } } },
});
