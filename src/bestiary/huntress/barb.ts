import { brainsFor, cos } from 'foekit';
import { type Moving, moveToward, type Sensing } from 'foekit/body';

const BOBS_PER_SECOND = 0.6;

const { machine, between, tuned } = brainsFor<Moving & Sensing>()({
  name: 'barb',
  tuning: { shortestBob: 3, longestBob: 10, bobSpeed: 0.6, shakeTime: 0.75, speed: 37.5 },
});

/**
 * The brain of one of the huntress's barbs. A barb bobs in the air, shakes as a warning, and then flies at the hero.
 */
export const barbBrain = machine({
  initial: 'bob',
  states: {
    bob: {
      update: ({ body, tuning, elapsed }) =>
        body.move(0, tuning.bobSpeed * cos(2 * Math.PI * BOBS_PER_SECOND * elapsed)),
      exit: ({ body }) => body.move(0, 0),
      after: { seconds: between(tuned.shortestBob, tuned.longestBob), to: 'shake' },
    },
    shake: { telegraph: 'barb', after: { seconds: tuned.shakeTime, to: 'fly' } },
    fly: { attack: 'barb', enter: ({ body, tuning }) => moveToward(body, body.hero, tuning.speed) },
  },
});
