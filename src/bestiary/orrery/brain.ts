// The orrery's state machine. In each phase it drifts, winds up, and fires one of that phase's patterns.

import { brainsFor, type ContextOf, tunable } from 'foekit';
import { faceHero, halt, hitbox, pattern, slain, warning } from 'foekit/body';
import type { Actor } from 'foekit/world';

const SECONDS = { min: 0, max: 60 } as const;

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
    first: { chargeRings: 50, aimNeedles: 50 },
    second: { chargeSpiral: 35, chargeComets: 35, aimBeam: 30 },
    third: { chargeEclipse: 40, aimSeekers: 30, aimBeam: 30 },
  },
  memory: { phase: 1 },
});
const { machine, guard, tuned } = kit;
const { lasts, windUpTime } = tuned;

type OrreryContext = ContextOf<typeof kit>;

const phaseEnded = guard('its phase has ended', ({ body, memory }) => body.phase > memory.phase);
const inFirstPhase = guard('in its first phase', ({ memory }) => memory.phase === 1);
const inSecondPhase = guard('in its second phase', ({ memory }) => memory.phase === 2);

export const orreryBrain = machine({
  initial: 'drift',
  when: [
    { if: slain, to: 'dead', force: true },
    { if: phaseEnded, to: 'shift' },
  ],
  states: {
    drift: {
      update: driftOverHero,
      exit: halt,
      after: {
        seconds: tuned.restTime,
        choose: [
          { if: inFirstPhase, pick: tuned.first, maxInARow: 1 },
          { if: inSecondPhase, pick: tuned.second, maxInARow: 1 },
          { pick: tuned.third, maxInARow: 1 },
        ],
      },
    },
    // Each later phase opens with its largest pattern.
    shift: {
      enter: beginPhase,
      after: { seconds: tuned.shiftTime, choose: [{ if: inSecondPhase, to: 'chargeSpiral' }, { to: 'chargeEclipse' }] },
    },

    chargeRings: { telegraph: 'rings', enter: charge, after: { seconds: windUpTime, to: 'rings' } },
    rings: { attack: 'rings', during: pattern('rings'), after: { seconds: lasts.rings, to: 'drift' } },

    aimNeedles: { telegraph: 'needles', enter: charge, after: { seconds: windUpTime, to: 'needles' } },
    needles: { attack: 'needles', during: pattern('needles'), after: { seconds: lasts.needles, to: 'drift' } },

    chargeSpiral: { telegraph: 'spiral', enter: charge, after: { seconds: windUpTime, to: 'spiral' } },
    spiral: { attack: 'spiral', during: pattern('spiral'), after: { seconds: lasts.spiral, to: 'drift' } },

    chargeComets: { telegraph: 'comets', enter: charge, after: { seconds: windUpTime, to: 'comets' } },
    comets: { attack: 'comets', during: pattern('comets'), after: { seconds: lasts.comets, to: 'drift' } },

    aimBeam: {
      telegraph: 'beam',
      during: warning('beam'),
      enter: charge,
      after: { seconds: tuned.beamWarningTime, to: 'beam' },
    },
    beam: { attack: 'beam', during: [hitbox('beam'), pattern('ripples')], after: { seconds: lasts.beam, to: 'drift' } },

    aimSeekers: { telegraph: 'seekers', enter: charge, after: { seconds: windUpTime, to: 'seekers' } },
    seekers: {
      attack: 'seekers',
      during: [pattern('seekers'), pattern('ripples')],
      after: { seconds: lasts.seekers, to: 'drift' },
    },

    chargeEclipse: { telegraph: 'eclipse', enter: charge, after: { seconds: windUpTime, to: 'eclipse' } },
    eclipse: { attack: 'eclipse', during: pattern('eclipse'), after: { seconds: lasts.eclipse, to: 'drift' } },

    dead: { final: true, enter: ({ body }) => body.clearBullets() },
  },
});

function driftOverHero({ body, tuning: { driftRange, driftSpeed } }: OrreryContext): void {
  const middle = body.level.width / 2;
  const gap = Math.min(Math.max(body.hero.x, middle - driftRange), middle + driftRange) - body.x;
  body.move(Math.min(Math.max(gap, -1), 1) * driftSpeed, 0);
}

function charge(context: OrreryContext): void {
  faceHero(context);
  context.body.sound('conjure');
}

function beginPhase({ body, memory }: OrreryContext): void {
  memory.phase = body.phase;
  body.clearBullets();
  body.effect('flare');
  body.sound('roar');
}
