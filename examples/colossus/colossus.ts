// A boss with two hands and a weak point. The hands are parts, each with its own brain and health.
//   npx foekit play colossus.ts
//   npx foekit dodge colossus.ts
import { brainsFor, type ContextOf } from 'foekit';
import { hero } from 'foekit/bestiary';
import { defence, hitbox, slain, warning } from 'foekit/body';
import { type Actor, type CombatEvents, creature, scene } from 'foekit/world';
import { hand } from './hand.js';

const kit = brainsFor<Actor, CombatEvents>()({
  name: 'colossus',
  tuning: { rest: 0.8, slamTime: 2.2, beam: { windUp: 0.9, seconds: 0.5 }, openTime: 2, slumpTime: 3 },
});
const { machine, guard, either, tuned } = kit;

type Context = ContextOf<typeof kit>;

const isReady = (part: string) =>
  guard(`the ${part} hand is ready`, ({ body }) => body.part(part)?.brain?.is('hang') ?? false);
const slamWith = (part: string) => (context: Context) => context.body.command(part, 'slam');

const brain = machine({
  initial: 'shut',
  when: { if: slain, to: 'dead', force: true },
  on: { partDestroyed: 'slump' },
  states: {
    // Its eye is shut, and blocks every blow, except after the beam or the loss of a hand.
    shut: {
      during: defence('eyelid'),
      initial: 'watch',
      states: {
        watch: {
          after: {
            seconds: tuned.rest,
            pick: { slamLeft: either(isReady('left'), 2, 0), slamRight: either(isReady('right'), 2, 0), glare: 1 },
            maxMisses: { glare: 3 },
          },
        },
        slamLeft: { enter: slamWith('left'), after: { seconds: tuned.slamTime, to: 'watch' } },
        slamRight: { enter: slamWith('right'), after: { seconds: tuned.slamTime, to: 'watch' } },
        glare: {
          telegraph: 'beam',
          during: warning('beam'),
          enter: ({ body }) => body.aimHitbox('beam', { toward: body.hero }),
          after: { seconds: tuned.beam.windUp, to: 'beam' },
        },
        beam: { attack: 'beam', during: hitbox('beam'), after: { seconds: tuned.beam.seconds, to: 'open' } },
      },
    },
    open: { after: { seconds: tuned.openTime, to: 'watch' } },
    slump: { after: { seconds: tuned.slumpTime, to: 'watch' } },
    dead: { final: true },
  },
});

const colossus = creature({
  brain,
  boss: true,
  width: 4,
  height: 7,
  health: 30,
  hurtboxes: {
    stone: { width: 4, height: 7, multiplier: 0 },
    eye: { radius: 0.9, y: -2.2, multiplier: 3 },
  },
  defences: { eyelid: { result: 'blocked' } },
  hitboxes: { beam: { length: 40, width: 0.6, y: -2.2, damage: 2 } },
  parts: {
    left: { kind: hand, x: -4.5, y: -1.5, keepsDirection: true, sharesDamage: 1 },
    right: { kind: hand, x: 4.5, y: -1.5, keepsDirection: true, sharesDamage: 1 },
  },
});

export default scene({
  name: 'colossus',
  about: 'A boss with two hands and a weak point.',
  hero,
  cast: { C: colossus },
  level: `
    ${'...........................\n    '.repeat(13)}...@.........C.............
    ###########################
    ###########################
  `,
});
