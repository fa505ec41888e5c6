// The orrery's state machine. In each phase it drifts, winds up, and fires one of that phase's patterns.

import { brainsFor, type ContextOf, tunable } from 'foekit';
import { faceHero, halt, hitbox, pattern, slain, warning } from 'foekit/body';
import { moveBox } from 'foekit/level';
import type { Actor } from 'foekit/world';

const SECONDS = { min: 0, max: 60 } as const;
/** It stops drifting this many tiles short of a wall. */
const WALL_MARGIN = 0.1;

const kit = brainsFor<Actor>()({
  name: 'orrery',
  tuning: {
    driftSpeed: tunable(2, { min: 0, max: 100 }),
    /** It drifts no farther than this from the middle of the level. */
    driftRange: tunable(5, { min: 0, max: 1000 }),
    restTime: tunable(1.2, SECONDS),
    shiftTime: tunable(1.5, SECONDS),
    windUpTime: tunable(0.8, SECONDS),
    beamWarningTime: tunable(1.3, SECONDS),
    // How long each attack lasts. A pattern stops when its state ends.
    lasts: { rings: 3, needles: 2.8, spiral: 4, comets: 3.4, beam: 2.4, seekers: 3, eclipse: 8 },
    // For each phase, the odds of each attack.
    odds: {
      first: { chargeRings: 50, aimNeedles: 50 },
      second: { chargeSpiral: 35, chargeComets: 35, aimBeam: 30 },
      third: { chargeEclipse: 40, aimSeekers: 30, aimLastBeam: 30 },
    },
  },
});
const { machine, guard, tuned } = kit;
const { lasts, odds, restTime, shiftTime, windUpTime, beamWarningTime } = tuned;

type OrreryContext = ContextOf<typeof kit>;

const damaged = guard('damaged', ({ body }) => body.phase >= 2);
const broken = guard('broken', ({ body }) => body.phase >= 3);

const drifting = { update: driftOverHero, exit: halt } as const;
const aimingBeam = { telegraph: 'beam', during: warning('beam'), enter: charge } as const;
const firingBeam = { attack: 'beam', during: [hitbox('beam'), pattern('ripples')] } as const;

export const orreryBrain = machine({
  initial: 'first',
  when: { if: slain, to: 'dead', force: true },
  states: {
    first: {
      initial: 'drift',
      when: { if: damaged, to: 'second' },
      states: {
        drift: { ...drifting, after: { seconds: restTime, pick: odds.first, maxInARow: 1 } },
        chargeRings: { telegraph: 'rings', enter: charge, after: { seconds: windUpTime, to: 'rings' } },
        rings: { attack: 'rings', during: pattern('rings'), after: { seconds: lasts.rings, to: 'drift' } },
        aimNeedles: { telegraph: 'needles', enter: charge, after: { seconds: windUpTime, to: 'needles' } },
        needles: { attack: 'needles', during: pattern('needles'), after: { seconds: lasts.needles, to: 'drift' } },
      },
    },

    second: {
      initial: 'unfold',
      when: { if: broken, to: 'third' },
      states: {
        unfold: { enter: beginPhase, after: { seconds: shiftTime, to: 'chargeSpiral' } },
        glide: { ...drifting, after: { seconds: restTime, pick: odds.second, maxInARow: 1 } },
        chargeSpiral: { telegraph: 'spiral', enter: charge, after: { seconds: windUpTime, to: 'spiral' } },
        spiral: { attack: 'spiral', during: pattern('spiral'), after: { seconds: lasts.spiral, to: 'glide' } },
        chargeComets: { telegraph: 'comets', enter: charge, after: { seconds: windUpTime, to: 'comets' } },
        comets: { attack: 'comets', during: pattern('comets'), after: { seconds: lasts.comets, to: 'glide' } },
        aimBeam: { ...aimingBeam, after: { seconds: beamWarningTime, to: 'beam' } },
        beam: { ...firingBeam, after: { seconds: lasts.beam, to: 'glide' } },
      },
    },

    third: {
      initial: 'ignite',
      states: {
        ignite: { enter: beginPhase, after: { seconds: shiftTime, to: 'chargeEclipse' } },
        lurch: { ...drifting, after: { seconds: restTime, pick: odds.third, maxInARow: 1 } },
        chargeEclipse: { telegraph: 'eclipse', enter: charge, after: { seconds: windUpTime, to: 'eclipse' } },
        eclipse: { attack: 'eclipse', during: pattern('eclipse'), after: { seconds: lasts.eclipse, to: 'lurch' } },
        aimSeekers: { telegraph: 'seekers', enter: charge, after: { seconds: windUpTime, to: 'seekers' } },
        seekers: {
          attack: 'seekers',
          during: [pattern('seekers'), pattern('ripples')],
          after: { seconds: lasts.seekers, to: 'lurch' },
        },
        aimLastBeam: { ...aimingBeam, after: { seconds: beamWarningTime, to: 'lastBeam' } },
        lastBeam: { ...firingBeam, after: { seconds: lasts.beam, to: 'lurch' } },
      },
    },

    dead: { final: true, enter: ({ body }) => body.clearBullets() },
  },
});

function driftOverHero({ body, tuning: { driftRange, driftSpeed } }: OrreryContext): void {
  const middle = body.level.width / 2;
  const gap = Math.min(Math.max(body.hero.x, middle - driftRange), middle + driftRange) - body.x;
  const footprint = { x: body.x, y: body.y + body.depth / 2, width: body.width, height: body.depth };
  const isAtWall = moveBox(body.level, footprint, Math.sign(gap) * WALL_MARGIN, 0) !== 0;
  body.move(isAtWall ? 0 : Math.min(Math.max(gap, -1), 1) * driftSpeed, 0);
}

function charge(context: OrreryContext): void {
  faceHero(context);
  context.body.sound('conjure');
}

function beginPhase({ body }: OrreryContext): void {
  body.clearBullets();
  body.effect('flare');
  body.sound('roar');
}
