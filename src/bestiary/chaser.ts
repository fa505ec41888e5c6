import { brainsFor, type ContextOf, hypot, tunable } from 'foekit';
import { hitbox, isNear, slain, steer } from 'foekit/body';
import { castRay, type Level, moveBox, type Point, Tile } from 'foekit/level';
import { type DistanceField, distanceField } from 'foekit/nav';
import { type Actor, creature, type Gizmo, type Kind } from 'foekit/world';

interface HeroField {
  readonly field: DistanceField;
  /** The width of the chasers that use the field. */
  readonly width: number;
  readonly heroId: number;
  /** The point that the field leads to. */
  x: number;
  y: number;
}

/**
 * The fields of each level, with one for each hero and each width of chaser. A field depends only on the level and the
 * hero's place, so it need not be saved, and a rewind cannot make it stale.
 */
const heroFields = new WeakMap<Level, HeroField[]>();

/** Returns the distance field to the hero, which all chasers of one size share. */
function fieldToHero(body: Actor): DistanceField {
  const { level } = body.world;
  const { hero, width } = body;
  let fields = heroFields.get(level);
  if (!fields) {
    fields = [];
    heroFields.set(level, fields);
  }
  let index = 0;
  while (index < fields.length && (fields[index].width !== width || fields[index].heroId !== hero.id)) index++;
  fields[index] ??= {
    field: distanceField(level, [], { width }),
    width,
    heroId: hero.id,
    x: Number.NaN,
    y: Number.NaN,
  };
  const cached = fields[index];
  if (cached.x !== hero.x || cached.y !== hero.y) {
    cached.x = hero.x;
    cached.y = hero.y;
    cached.field.aim([hero]);
  }
  return cached.field;
}

/** How far ahead, in tiles, a chaser feels for a wall. */
const WALL_PROBE = 0.05;
/** A scratch box, reused to avoid allocating. */
const probe = { x: 0, y: 0, width: 0, height: 0 };

/** Whether a wall stops a chaser that heads straight for the hero, and would still stop it after it slid into line. */
function isStoppedByWall({ world: { level }, hero, x, y, width }: Actor): boolean {
  const isAcross = Math.abs(hero.x - x) > Math.abs(hero.y - y);
  const dx = isAcross ? Math.sign(hero.x - x) * WALL_PROBE : 0;
  const dy = isAcross ? 0 : Math.sign(hero.y - y) * WALL_PROBE;
  probe.width = probe.height = width;
  probe.x = x;
  probe.y = y + width / 2;
  if (moveBox(level, probe, dx, dy) === 0) return false;
  moveBox(level, probe, isAcross ? 0 : hero.x - x, isAcross ? hero.y - y : 0);
  return moveBox(level, probe, dx, dy) !== 0;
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

/** Whether a chaser is on a tile that has no open square of two tiles by two around it. */
function isInCorridor(body: Actor): boolean {
  const { width, height, tiles } = body.world.level;
  const column = body.x | 0;
  const row = body.y | 0;
  for (let top = Math.max(row - 1, 0); top <= row && top + 1 < height; top++)
    for (let left = Math.max(column - 1, 0); left <= column && left + 1 < width; left++) {
      const tile = top * width + left;
      const isTopOpen = tiles[tile] !== Tile.solid && tiles[tile + 1] !== Tile.solid;
      if (isTopOpen && tiles[tile + width] !== Tile.solid && tiles[tile + width + 1] !== Tile.solid) return false;
    }
  return true;
}

/**
 * Returns the others that a chaser waits for. At a bend in a corridor, two chasers can each be in front of the other, so
 * there a chaser waits only for those that have less far to go.
 */
function othersToWaitFor(body: Actor, others: readonly Actor[]): readonly Actor[] {
  return others.length > 0 && isInCorridor(body) ? nearerToHero(body, others) : others;
}

function nearerToHero(body: Actor, others: readonly Actor[]): Actor[] {
  const field = fieldToHero(body);
  return others.filter((other) => field.distanceAt(other) < field.distanceAt(body));
}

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

/** Returns the point that a chaser heads for, or undefined if it is as near to the hero as the walls allow. */
function goalOf(body: Actor): Point | undefined {
  const { hero } = body;
  const seesHero = isNear(body, hero, SIGHT_RANGE) && castRay(body.level, body, hero) === 1;
  if (seesHero && !isStoppedByWall(body)) return hero;
  return fieldToHero(body).nextFrom(body) ?? (isStoppedByWall(body) ? undefined : hero);
}

function swarm({ body, tuning, dt }: ChaserContext): void {
  if ((body.world.tick + body.id) % tuning.steerEvery !== 0) return;
  const goal = goalOf(body);
  const others = body.within(tuning.room);
  const steering = steer(body, tuning, dt * tuning.steerEvery);
  if (goal) steering.seek(goal, seekWeight(body, goal, othersToWaitFor(body, others), tuning.room));
  steering.separate(others, tuning.room, SEPARATION_WEIGHT).go();
}

function stand({ body }: ChaserContext): void {
  body.move(0, 0);
}

function crouch(context: ChaserContext): void {
  stand(context);
  // The chaser aims at the start of the wind-up, so it misses a hero who moves on.
  context.body.lookAt(context.body.hero);
}

/** Whether a wall that is thinner than a tile parts a chaser from the hero. A host's rectangles can be that thin. */
function isBehindThinWall({ world: { level }, hero, x, y }: Actor): boolean {
  for (let row = Math.floor(Math.min(y, hero.y)); row <= Math.max(y, hero.y); row++)
    for (let column = Math.floor(Math.min(x, hero.x)); column <= Math.max(x, hero.x); column++)
      if (level.tiles[row * level.width + column] === Tile.solid) return false;
  return castRay(level, { x, y }, hero) < 1;
}

const inReach = guard(
  'in reach',
  ({ body, tuning }) => isNear(body, body.hero, tuning.reach) && body.hero.health > 0 && !isBehindThinWall(body),
);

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
    {
      shape: 'line',
      label: 'way',
      points: [body, fieldToHero(body).nextFrom(body) ?? body.hero].map(({ x, y }) => ({ x, y })),
    },
  ],
});
