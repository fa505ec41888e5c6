import { brainsFor, type ContextOf, hypot, tunable } from 'foekit';
import { hitbox, isNear, slain, steer } from 'foekit/body';
import { castRay, type Level, type Point } from 'foekit/level';
import { type DistanceField, distanceField } from 'foekit/nav';
import { type Actor, creature, type Gizmo, type Kind } from 'foekit/world';

interface HeroField {
  readonly field: DistanceField;
  /** The tile that the field leads to. */
  column: number;
  row: number;
}

/**
 * A field depends only on the level and the hero's tile, so it need not be saved, and a rewind cannot make it stale.
 */
const heroFields = new WeakMap<Level, HeroField>();

/** Returns the next point on the way to the hero, from one distance field that all chasers share. */
function nextPointToHero(body: Actor): Point {
  const { hero, level } = body.world;
  let cached = heroFields.get(level);
  if (!cached) {
    cached = { field: distanceField(level, [], { width: 0.5 }), column: Number.NaN, row: Number.NaN };
    heroFields.set(level, cached);
  }
  if (cached.column !== Math.floor(hero.x) || cached.row !== Math.floor(hero.y)) {
    cached.column = Math.floor(hero.x);
    cached.row = Math.floor(hero.y);
    cached.field.aim([hero]);
  }
  return cached.field.nextFrom(body) ?? hero;
}

const kit = brainsFor<Actor>()({
  name: 'chaser',
  tuning: {
    speed: tunable(3, { min: 0, max: 100 }),
    acceleration: tunable(24, { min: 0, max: 1000 }),
    /** How near a chaser lets others come before it gives way, in tiles. */
    room: tunable(0.9, { min: 0.1, max: 3 }),
    /** The ticks between one chaser's steering updates. Chasers take turns, so each tick steers a part of the horde. */
    steerEvery: tunable(3, { min: 1, max: 6, integer: true }),
    reach: 1.3,
    windUp: 0.5,
    biteTime: 0.15,
    rest: 0.7,
  },
});
const { machine, guard, tuned } = kit;

type ChaserContext = ContextOf<typeof kit>;

/** Within this many tiles, a chaser that sees the hero heads straight for him instead of following the field. */
const SIGHT_RANGE = 5;
const SEPARATION_WEIGHT = 3;
/** A chaser stops pushing forward once another, straight ahead, is inside its `room` by this fraction. */
const MAX_SQUEEZE = 0.2;

/** Falls from 1 to 0 as the chasers ahead leave less room. Without this, the back ranks would crush the front. */
function seekWeight(body: Actor, goal: Point, others: readonly Actor[], room: number): number {
  const x = goal.x - body.x;
  const y = goal.y - body.y;
  const goalDistance = hypot(x, y);
  let squeeze = 0;
  for (const other of others) {
    const distance = hypot(other.x - body.x, other.y - body.y);
    const ahead = ((other.x - body.x) * x + (other.y - body.y) * y) / (distance * goalDistance || 1);
    squeeze = Math.max(squeeze, ahead * (1 - distance / room));
  }
  return Math.max(1 - squeeze / MAX_SQUEEZE, 0);
}

function swarm({ body, tuning, dt }: ChaserContext): void {
  const { hero, tick } = body.world;
  if ((tick + body.id) % tuning.steerEvery !== 0) return;
  const goal = isNear(body, hero, SIGHT_RANGE) && castRay(body.level, body, hero) === 1 ? hero : nextPointToHero(body);
  const others = body.within(tuning.room);
  steer(body, tuning, dt * tuning.steerEvery)
    .seek(goal, seekWeight(body, goal, others, tuning.room))
    .separate(others, tuning.room, SEPARATION_WEIGHT)
    .go();
}

function stand({ body }: ChaserContext): void {
  body.move(0, 0);
}

function crouch(context: ChaserContext): void {
  stand(context);
  // The chaser aims at the start of the wind-up, so it misses a hero who moves on.
  context.body.lookAt(context.body.hero);
}

const inReach = guard('in reach', ({ body, tuning }) => isNear(body, body.hero, tuning.reach) && body.hero.health > 0);

const chaserBrain = machine({
  initial: 'chase',
  when: { if: slain, to: 'dead', force: true },
  states: {
    chase: { update: swarm, when: { if: inReach, to: 'crouch' } },
    crouch: { telegraph: 'bite', enter: crouch, after: { seconds: tuned.windUp, to: 'bite' } },
    bite: {
      attack: 'bite',
      during: hitbox('jaws'),
      exit: ({ body }) => body.lookAt(),
      after: { seconds: tuned.biteTime, to: 'rest' },
    },
    rest: { after: { seconds: tuned.rest, to: 'chase' } },
    dead: { final: true, enter: stand },
  },
});

/** A small biter that comes in thousands, seen from above. All of them follow one distance field to the hero. */
export const chaser: Kind = creature({
  brain: chaserBrain,
  width: 0.5,
  height: 0.6,
  health: 1,
  tags: ['chaser'],
  hitboxes: { jaws: { width: 0.9, height: 0.9, x: 0.65, damage: 2 } },
  gizmos: ({ body }): Gizmo[] => [
    { shape: 'line', label: 'way', points: [body, nextPointToHero(body)].map(({ x, y }) => ({ x, y })) },
  ],
});
