import { dropping, faceHero, floating, halt, hitbox, looping, onFloor, slain } from 'foekit/body';
import { kit } from './kit.js';
import { dashAhead, diveAtHero, hurlSword, placeBarbs, runAtHero, spinSilk } from './moves.js';

const { machine, guard, not, either, sum, tuned } = kit;
const { calm, enraged: angry } = tuned;

const enraged = guard('enraged', ({ body, tuning }) => body.health <= body.maxHealth * tuning.enrageAt);
const near = guard('near the hero', ({ body, tuning }) => Math.abs(body.hero.x - body.x) <= tuning.runUntil);
const fallIfAirborne = { if: not(onFloor), to: 'fall' } as const;

/** The huntress's brain. It runs on any `HuntressBody`. */
export const huntressBrain = machine({
  initial: 'idle',
  when: { if: slain, to: 'dead', force: true },
  states: {
    idle: {
      enter: halt,
      exit: faceHero,
      when: { if: dropping, to: 'fall' },
      after: {
        seconds: either(enraged, angry.rest, calm.rest),
        choose: [{ if: enraged, pick: angry.idle }, { pick: calm.idle }],
      },
    },
    jump: {
      redirect: fallIfAirborne,
      enter: ({ body, tuning }) => body.move(0, -tuning.jumpSpeed),
      when: {
        if: guard('coming down', ({ body }) => body.vy >= 0),
        choose: [{ if: enraged, pick: angry.jump }, { pick: calm.jump }],
      },
    },
    fall: { when: { if: onFloor, to: 'idle' } },
    run: {
      redirect: fallIfAirborne,
      during: looping('footsteps'),
      enter: runAtHero,
      update: runAtHero,
      exit: halt,
      when: { if: near, choose: [{ if: enraged, pick: angry.run }, { pick: calm.run }] },
    },

    squat: { telegraph: 'floorDash', enter: faceHero, after: { seconds: tuned.squatTime, to: 'dashOnFloor' } },
    dashOnFloor: {
      attack: 'floorDash',
      during: hitbox('dash'),
      enter: dashAhead,
      exit: halt,
      after: { seconds: tuned.floorDashTime, to: 'idle' },
    },

    aim: {
      telegraph: 'airDash',
      during: floating,
      enter: faceHero,
      after: { seconds: tuned.aimTime, to: 'dashInAir' },
    },
    dashInAir: {
      attack: 'airDash',
      during: [floating, hitbox('dash')],
      enter: diveAtHero,
      when: { if: onFloor, to: 'idle' },
    },

    throwSword: {
      telegraph: 'sword',
      attack: 'sword',
      at: { seconds: tuned.swordWindUp, do: hurlSword },
      after: {
        seconds: sum(tuned.swordWindUp, tuned.swordRecovery),
        choose: [{ if: enraged, pick: angry.throwSword }, { pick: calm.throwSword }],
      },
    },
    throwSilk: {
      telegraph: 'silk',
      attack: 'silk',
      during: floating,
      at: { seconds: tuned.silkWindUp, do: spinSilk },
      exit: ({ body }) => body.closeHitbox('silk'),
      after: {
        seconds: sum(tuned.silkWindUp, tuned.silkTime),
        choose: [{ if: onFloor, to: 'idle' }, { if: enraged, pick: angry.throwSilk }, { pick: calm.throwSilk }],
      },
    },
    throwBarb: {
      telegraph: 'barb',
      attack: 'barb',
      enter: ({ body }) => body.sound('conjure'),
      at: { seconds: tuned.barbWindUp, do: placeBarbs },
      after: { seconds: tuned.barbWindUp, to: 'idle' },
    },

    dead: { final: true, enter: halt },
  },
});
