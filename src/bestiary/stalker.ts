import { brainsFor, type ContextOf, tunable } from 'foekit';
import { faceHero, groundAhead, halt, hitbox, onFloor, token, tokenFree, wallAhead } from 'foekit/body';
import { Blocked, moveBox } from 'foekit/level';
import { type Actor, creature, GRAVITY, type Kind, TICKS_PER_SECOND, type WorldEvents } from 'foekit/world';
import { untilSlain } from './goals/shared.js';
import { touchesHazard } from './hazards.js';
import {
  chasing,
  knowsWhereHeroIs,
  overPit,
  PACK_MEMORY,
  PACK_TUNING,
  RUNNER_MEMORY,
  routeGizmos,
  sees,
  tracking,
} from './pack.js';

const SPEED_RANGE = { min: 0, max: 100 };

const kit = brainsFor<Actor, WorldEvents>()({
  name: 'stalker',
  tuning: {
    ...PACK_TUNING,
    legs: {
      speed: tunable(7, { min: 0.1, max: 100 }),
      jumpSpeed: tunable(21, SPEED_RANGE),
      climbSpeed: tunable(5, SPEED_RANGE),
    },
    ambleSpeed: tunable(2, SPEED_RANGE),
    circleSpeed: tunable(4, SPEED_RANGE),
    /** How many of the pack may pounce at the same time. */
    atOnce: tunable(1, { min: 0, integer: true }),
    reach: 6.5,
    windUp: 0.5,
    pounce: { speed: tunable(14, SPEED_RANGE), lift: tunable(11, SPEED_RANGE) },
    recovery: 0.6,
    rest: { shortest: 2, longest: 3.5 },
  },
  memory: { ...PACK_MEMORY, ...RUNNER_MEMORY, standOff: 0 },
});
const { machine, tree, guard, all, any, between, tuned } = kit;

type StalkerContext = ContextOf<typeof kit>;

const inReach = all(
  sees,
  onFloor,
  guard('in reach', ({ body, tuning }) => {
    const { hero } = body;
    // This uses the floor under a hero who is in the air, so that he cannot get out of reach by jumping on the spot.
    const heroY = hero.climbing ? hero.y : body.floorBelow(hero);
    return Math.abs(hero.x - body.x) < tuning.reach && Math.abs(heroY - body.y) < 1;
  }),
);

const besideHeroOnLadder = guard('beside the hero on a ladder', ({ body }) => {
  const { hero } = body;
  return body.climbing && hero.climbing && Math.abs(hero.x - body.x) < 1 && Math.abs(hero.y - body.y) < 1;
});
const onLadder = guard('on a ladder', ({ body }) => body.climbing);

/** Takes hold of a ladder, if the stalker is off the floor at one and can climb. */
function holdOn({ body, tuning }: StalkerContext): void {
  if (!body.onFloor && tuning.legs.climbSpeed > 0) body.climb(0);
}

/** Walks one way, but not off a ledge or into a wall. */
function walkSafely({ body }: StalkerContext, speed: number): void {
  body.facing = speed < 0 ? -1 : 1;
  const isClear = groundAhead(body, body.width / 2, 0.5) && !wallAhead(body, body.width / 2 + 0.1);
  body.move(isClear ? speed : 0);
}

/** A leap that would not land is shortened in this many steps, down to a hop on the spot. */
const LEAP_STEPS = 16;
const MAX_LEAP_TICKS = 10 * TICKS_PER_SECOND;
/** A leap is tested with a body that is this much narrower, so that it never counts on landing by a toe. */
const LANDING_MARGIN = 0.3;

/** Returns as much of a leap's speed as the body can use and still land on a floor. */
function safeLeapSpeed(body: Actor, speed: number, lift: number): number {
  for (let steps = LEAP_STEPS; steps > 0; steps--) {
    const tried = (speed * steps) / LEAP_STEPS;
    if (lands(body, body.width, tried, -lift) && lands(body, body.width * (1 - LANDING_MARGIN), tried, -lift))
      return tried;
  }
  return 0;
}

/** Plays a leap out on the level's tiles, and returns false if it ends below the level or leads into a hazard. */
function lands({ level: present, x, y, height, team }: Actor, width: number, vx: number, takeOffVy: number): boolean {
  // The leap is played in a copy of the level, in which the moving platforms go on moving.
  const level = { ...present, time: present.time ?? 0 };
  const box = { x, y, width, height };
  const dt = 1 / TICKS_PER_SECOND;
  const startsInHazard = touchesHazard(level, box, team);
  for (let tick = 0, vy = takeOffVy; tick < MAX_LEAP_TICKS && box.y <= level.height; tick++) {
    level.time += dt;
    const blocked = moveBox(level, box, vx * dt, (vy + (GRAVITY * dt) / 2) * dt);
    if (!startsInHazard && touchesHazard(level, box, team)) return false;
    if (blocked & Blocked.down) return true;
    vy = blocked & Blocked.up ? 0 : vy + GRAVITY * dt;
  }
  return box.y <= level.height;
}

/** Each stalker keeps a different distance from the hero, so that those waiting their turn do not stand on one spot. */
function keepDistance(context: StalkerContext): void {
  const { body, tuning, memory } = context;
  const apart = body.hero.x - body.x;
  const tooFar = Math.abs(apart) - memory.standOff;
  walkSafely(context, Math.abs(tooFar) < 0.2 ? 0 : (apart < 0 ? -1 : 1) * Math.sign(tooFar) * tuning.circleSpeed);
  faceHero(context);
}

/** Chases the hero, but slows down just behind another stalker, so that the pack runs in single file. */
function runInFile(context: StalkerContext): void {
  const { body, memory } = context;
  chasing.update(context);
  if (memory.trip?.link !== 'walk' || memory.trip.on) return;
  const isJustAhead = ({ kind, id, x, facing }: Actor): boolean =>
    kind === body.kind && facing === body.facing && (x === body.x ? id < body.id : (x - body.x) * facing > 0);
  if (body.nearest(body.width * 1.5, isJustAhead)) body.move(body.vx / 2);
}

const hunting = tree({
  ...tracking,
  loop: true,
  reactive: true,
  selector: {
    strike: {
      if: all(any(inReach, all(sees, besideHeroOnLadder)), tokenFree('pounce', tuned.atOnce)),
      cooldown: between(tuned.rest.shortest, tuned.rest.longest),
      during: token('pounce'),
      sequence: {
        crouch: {
          telegraph: 'pounce',
          enter: (context) => {
            faceHero(context);
            holdOn(context);
            context.body.sound('growl');
          },
          wait: tuned.windUp,
        },
        pounce: {
          attack: 'pounce',
          during: hitbox('claws'),
          enter: ({ body, tuning: { pounce } }) => {
            // From a ladder the stalker springs straight up, so that it can take hold again.
            const speed = body.climbing ? 0 : safeLeapSpeed(body, body.facing * pounce.speed, pounce.lift);
            body.move(speed, -pounce.lift);
            body.sound('pounce');
          },
          update: (context) => {
            if (context.body.vx === 0 && context.body.vy >= 0) holdOn(context);
          },
          exit: (context) => {
            if (!context.body.climbing) halt(context);
          },
          until: any(onFloor, onLadder),
        },
        recover: { wait: tuned.recovery },
      },
    },
    circle: {
      while: inReach,
      enter: ({ tuning, memory, random }) => (memory.standOff = tuning.reach * random.between(0.65, 0.95)),
      update: keepDistance,
      exit: halt,
    },
    chase: { while: any(knowsWhereHeroIs, overPit), ...chasing, update: runInFile },
    prowl: {
      pick: {
        sniff: { maxInARow: 1, wait: between(0.8, 2) },
        amble: {
          enter: ({ body, random }) => (body.facing = random.pick([-1, 1] as const)),
          update: (context) => walkSafely(context, context.body.facing * context.tuning.ambleSpeed),
          exit: halt,
          wait: between(0.4, 1),
        },
      },
    },
  },
});

const stalkerBrain = machine(untilSlain({ run: hunting }));

/** A pack hunter in side view, on a behaviour tree. It follows the hero across platforms and up ladders, and waits its turn to pounce. */
export const stalker: Kind = creature({
  brain: stalkerBrain,
  width: 1.4,
  height: 0.95,
  climbWidth: 0.9,
  health: 4,
  knockback: 10,
  stagger: 0.2,
  hitboxes: { claws: { width: 1.2, height: 0.9, x: 0.4 } },
  gizmos: routeGizmos,
});
