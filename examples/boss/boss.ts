// A boss of three phases: rings and aimed fans, then minions, then spirals.
//   npx foekit play boss.ts
//   npx foekit dodge boss.ts
//   npx foekit playtest boss.ts --bot masher,novice,average,expert --fights 30
import { brainsFor, type ContextOf, tunable } from 'foekit';
import { topDownHero } from 'foekit/bestiary';
import { angleTo, faceHero, type SpreadOptions, slain, spread } from 'foekit/body';
import { type Actor, creature, projectile, scene } from 'foekit/world';
import { wisp } from './wisp.js';

const shots = (count: number) => tunable(count, { min: 1, max: 100, integer: true });

const kit = brainsFor<Actor>()({
  name: 'oracle',
  tuning: {
    rest: [0.3, 0.6],
    windUp: 0.6,
    ring: { count: shots(18), speed: 6 },
    fan: { count: shots(5), speed: 9, arc: 0.9 },
    spiral: { count: shots(3), speed: 6, gap: 0.15, turn: 1.6, seconds: 2.5 },
    wisps: 2,
  },
});
const { machine, guard, either, tuned } = kit;

type Context = ContextOf<typeof kit>;

function volley(body: Actor, pattern: SpreadOptions): void {
  for (const shot of spread(pattern)) body.fire('spark', shot);
}

const fireRing = ({ body, tuning, random }: Context) =>
  volley(body, { ...tuning.ring, angle: random.between(0, 2 * Math.PI) });

const fireFan = ({ body, tuning }: Context) => volley(body, { ...tuning.fan, angle: angleTo(body, body.hero) });

const fireSpiral = ({ body, tuning: { spiral }, time }: Context) =>
  volley(body, { count: spiral.count, speed: spiral.speed, angle: spiral.turn * time });

function callWisps({ body }: Context): void {
  for (const side of [-2, 2]) body.fire('wisp', { x: body.x + side, y: body.y });
}

const inPhase = (phase: number) => guard(`phase ${phase}`, ({ body }) => body.phase === phase);
const fewWisps = guard('few wisps', ({ body, tuning }) => body.shotsOut('wisp') < tuning.wisps);
const summon = either(fewWisps, 2, 0);

const brain = machine({
  initial: 'idle',
  when: { if: slain, to: 'dead', force: true },
  states: {
    idle: {
      update: faceHero,
      after: {
        seconds: tuned.rest,
        choose: [
          { if: inPhase(1), pick: { swell: 1, aim: 1 }, maxInARow: 2 },
          { if: inPhase(2), pick: { swell: 1, aim: 1, summon }, maxInARow: 2 },
          { pick: { spinUp: 3, swell: 1, aim: 1, summon }, maxInARow: 1 },
        ],
      },
    },

    swell: { telegraph: 'ring', after: { seconds: tuned.windUp, to: 'ring' } },
    ring: { attack: 'ring', enter: fireRing, after: { seconds: 0.3, to: 'idle' } },

    aim: { telegraph: 'fan', update: faceHero, after: { seconds: tuned.windUp, to: 'fan' } },
    fan: { attack: 'fan', enter: fireFan, after: { seconds: 0.3, to: 'idle' } },

    spinUp: { telegraph: 'spiral', after: { seconds: tuned.windUp, to: 'spiral' } },
    spiral: {
      attack: 'spiral',
      at: { every: tuned.spiral.gap, do: fireSpiral },
      after: { seconds: tuned.spiral.seconds, to: 'idle' },
    },

    summon: { after: { seconds: tuned.windUp, do: callWisps, to: 'idle' } },
    dead: { final: true },
  },
});

const spark = projectile({ name: 'spark', width: 0.5, height: 0.5, damage: 2 });

const oracle = creature({
  brain,
  boss: true,
  width: 2,
  height: 2,
  health: 240, // the average bot wins about nine fights in ten; "foekit tune" finds the health for another rate
  phases: [2 / 3, 1 / 3],
  fires: [spark, wisp],
});

export default scene({
  name: 'boss',
  about: 'Rings and aimed fans, then minions, then spirals.',
  perspective: 'top-down',
  hero: topDownHero,
  cast: { O: oracle },
  layers: { hero: { foe: true } },
  // Her death ends it, whatever wisps are left.
  outcome: ({ world }) => {
    if (world.actors.some(({ kind, health }) => kind === oracle.name && health === 0)) return 'won';
    return world.hero.health === 0 ? 'lost' : undefined;
  },
  level: `
    #########################
    #.......................#
    #.......................#
    #.......................#
    #.......................#
    #.......................#
    #...........O...........#
    #.......................#
    #.......................#
    #.......................#
    #.......................#
    #.......................#
    #...........@...........#
    #.......................#
    #########################
  `,
});
