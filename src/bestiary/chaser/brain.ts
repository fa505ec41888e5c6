import { brainsFor, type ContextOf, hypot, tunable } from 'foekit';
import { hitbox, isNear, slain, steer } from 'foekit/body';
import { castRay, type Point } from 'foekit/level';
import type { Actor } from 'foekit/world';
import { wayToHero } from './scent.js';

const kit = brainsFor<Actor>()({
  name: 'chaser',
  tuning: {
    speed: tunable(3, { min: 0, max: 100 }),
    acceleration: tunable(24, { min: 0, max: 1000 }),
    /** How near it lets others come before it gives way. */
    room: tunable(0.9, { min: 0.1, max: 3 }),
    /** In ticks. They take turns, so each tick has its share of the horde to steer. */
    steerEvery: tunable(3, { min: 1, max: 6, integer: true }),
    reach: 1.3,
    windUp: 0.5,
    biteTime: 0.15,
    rest: 0.7,
  },
});
const { machine, guard, tuned } = kit;

type Context = ContextOf<typeof kit>;

/** Within this many tiles it goes by sight, which gives a straighter line than tiles do. */
const SIGHT = 5;
const SEPARATION = 3;
/** It stops pressing on once one straight ahead is this share of its room inside it. */
const PATIENCE = 0.2;

/** From 1 down to 0, as those ahead leave it less room. Without this, the back ranks would crush the front. */
function eagerness(body: Actor, goal: Point, others: readonly Actor[], room: number): number {
  const x = goal.x - body.x;
  const y = goal.y - body.y;
  const far = hypot(x, y);
  let squeeze = 0;
  for (const other of others) {
    const distance = hypot(other.x - body.x, other.y - body.y);
    const ahead = ((other.x - body.x) * x + (other.y - body.y) * y) / (distance * far || 1);
    squeeze = Math.max(squeeze, ahead * (1 - distance / room));
  }
  return Math.max(1 - squeeze / PATIENCE, 0);
}

function swarm({ body, tuning, dt }: Context): void {
  const { hero, tick } = body.world;
  if ((tick + body.id) % tuning.steerEvery !== 0) return;
  const goal = isNear(body, hero, SIGHT) && castRay(body.level, body, hero) === 1 ? hero : wayToHero(body);
  const others = body.within(tuning.room);
  steer(body, tuning, dt * tuning.steerEvery)
    .seek(goal, eagerness(body, goal, others, tuning.room))
    .separate(others, tuning.room, SEPARATION)
    .go();
}

function stand({ body }: Context): void {
  body.move(0, 0);
}

function crouch(context: Context): void {
  stand(context);
  // It takes aim now, so a hero who moves on is missed.
  context.body.lookAt(context.body.hero);
}

const inReach = guard('in reach', ({ body, tuning }) => isNear(body, body.hero, tuning.reach) && body.hero.health > 0);

export const chaserBrain = machine({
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
