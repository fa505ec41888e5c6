import { brainsFor, type ContextOf, tunable } from 'foekit';
import { faceHero, groundAhead, halt, hitbox, onFloor, token, tokenFree, wallAhead } from 'foekit/body';
import { type Actor, creature, type Kind, type WorldEvents } from 'foekit/world';
import { untilSlain } from './goals/shared.js';
import {
  chasing,
  knowsWhereHeroIs,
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
    legs: { speed: tunable(7, { min: 0.1, max: 100 }), jumpSpeed: tunable(21, SPEED_RANGE) },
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
const { machine, tree, guard, all, between, tuned } = kit;

type StalkerContext = ContextOf<typeof kit>;

const inReach = all(
  sees,
  onFloor,
  guard('in reach', ({ body, tuning }) => {
    const { hero } = body;
    // This uses the floor under the hero, so that he cannot get out of reach by jumping on the spot.
    return Math.abs(hero.x - body.x) < tuning.reach && Math.abs(body.floorBelow(hero) - body.y) < 1;
  }),
);

/** Walks one way, but not off a ledge or into a wall. */
function walkSafely({ body }: StalkerContext, speed: number): void {
  body.facing = speed < 0 ? -1 : 1;
  const isClear = groundAhead(body, body.width / 2, 0.5) && !wallAhead(body, body.width / 2 + 0.1);
  body.move(isClear ? speed : 0);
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
  if (memory.trip?.link !== 'walk') return;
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
      if: all(inReach, tokenFree('pounce', tuned.atOnce)),
      cooldown: between(tuned.rest.shortest, tuned.rest.longest),
      during: token('pounce'),
      sequence: {
        crouch: {
          telegraph: 'pounce',
          enter: (context) => {
            faceHero(context);
            context.body.sound('growl');
          },
          wait: tuned.windUp,
        },
        pounce: {
          attack: 'pounce',
          during: hitbox('claws'),
          enter: ({ body, tuning: { pounce } }) => {
            body.move(body.facing * pounce.speed, -pounce.lift);
            body.sound('pounce');
          },
          exit: halt,
          until: onFloor,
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
    chase: { while: knowsWhereHeroIs, ...chasing, update: runInFile },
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

/** A pack hunter in side view, on a behaviour tree. It follows the hero across platforms, and waits its turn to pounce. */
export const stalker: Kind = creature({
  brain: stalkerBrain,
  width: 1.4,
  height: 0.95,
  health: 4,
  knockback: 10,
  stagger: 0.2,
  hitboxes: { claws: { width: 1.2, height: 0.9, x: 0.4 } },
  gizmos: routeGizmos,
});
