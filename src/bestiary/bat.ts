import { brainsFor, type ContextOf, tunable } from 'foekit';
import {
  distanceBetween,
  faceHero,
  floating,
  hitbox,
  middleOf,
  type Steering,
  steer,
  token,
  tokenFree,
} from 'foekit/body';
import type { Point } from 'foekit/level';
import { type Actor, creature, type Gizmo, type Kind, type WorldEvents } from 'foekit/world';
import { untilSlain } from './goals/shared.js';
import { hasHazards, touchesHazard } from './hazards.js';
import { PACK_MEMORY, PACK_TUNING, sees, tracking } from './pack.js';

const agility = (speed: number, acceleration: number) => ({
  speed: tunable(speed, { min: 0, max: 100 }),
  acceleration: tunable(acceleration, { min: 0, max: 1000 }),
});

const kit = brainsFor<Actor, WorldEvents>()({
  name: 'bat',
  tuning: {
    ...PACK_TUNING,
    flight: agility(6.5, 22),
    swoop: agility(11, 14),
    /** How far above the hero the flock keeps. */
    altitude: 6,
    atOnce: tunable(1, { min: 0, integer: true }),
    /** The seconds after a dive until the bat is as hungry as it can be. */
    hungryAfter: 9,
    windUp: 0.6,
    swoopTime: 0.9,
  },
  memory: { ...PACK_MEMORY, wanderAngle: 0, fedAt: 0, roost: { x: 0, y: 0 } },
});
const { machine, utility, all, tuned } = kit;

type BatContext = ContextOf<typeof kit>;

const FLOCK_RADIUS = 5;
/** The bat looks for hazards where it will be after these numbers of seconds. */
const HAZARD_LOOK_AHEAD = [0.05, 0.15, 0.25, 0.35, 0.45];

function flockOf(body: Actor): Actor[] {
  return body.within(FLOCK_RADIUS).filter(({ kind }) => kind === body.kind);
}

/** Starts a tick's steering with what a bat always does: it keeps clear of walls, hazards and other bats. */
function avoidCollisions({ body, tuning, dt }: BatContext, flock = flockOf(body)): Steering {
  const steering = steer(body, tuning.flight, dt).separate(flock, 1.8, 3).avoidWalls(body.level, 2, 3);
  const hazard = hazardAhead(body);
  return hazard ? steering.flee(hazard, 6) : steering;
}

/** Returns the first place on the bat's present course at which it would touch a hazard. */
function hazardAhead({ level, x, y, vx, vy, width, height, team }: Actor): Point | undefined {
  if (!hasHazards(level)) return undefined;
  return HAZARD_LOOK_AHEAD.map((seconds) => ({ x: x + vx * seconds, y: y + vy * seconds, width, height })).find((box) =>
    touchesHazard(level, box, team),
  );
}

function flock(context: BatContext): void {
  const { body, tuning, memory, random } = context;
  const { quarry, roost } = memory;
  const others = flockOf(body);
  const steering = avoidCollisions(context, others).align(others, 0.6).cohere(others, 0.3).wander(memory, random, 0.7);
  if (quarry) steering.seek({ x: quarry.x, y: quarry.y - tuning.altitude }, 0.7).go();
  else steering.arrive(roost, 0.6).go();
}

const heroDistance = ({ body }: BatContext): number => distanceBetween(body, body.hero);

const behaviours = utility({
  ...tracking,
  update: (context) => {
    tracking.update(context);
    // Bats pass through one-way tiles. Otherwise the hero could shelter under one.
    context.body.dropThrough();
  },
  during: floating,
  enter: ({ body, memory }) => (memory.roost = { x: body.x, y: body.y }),
  options: {
    flock: { weight: 0.3, update: flock },
    scatter: {
      score: { 'hero too near': { of: heroDistance, from: 5, to: 2, curve: 'smooth' } },
      update: (context) => avoidCollisions(context).evade(context.body.hero, 2).go(),
    },
    dive: {
      score: {
        hunger: { of: ({ memory, time }) => time - memory.fedAt, to: tuned.hungryAfter, curve: 'late' },
        range: { of: heroDistance, from: 2, to: 11, curve: 'bell' },
      },
      if: all(sees, tokenFree('dive', tuned.atOnce)),
      committed: true,
      during: token('dive'),
      exit: ({ memory, time }) => (memory.fedAt = time),
      sequence: {
        screech: {
          telegraph: 'swoop',
          enter: ({ body }) => {
            body.move(0, 0);
            body.sound('screech');
          },
          update: faceHero,
          wait: tuned.windUp,
        },
        swoop: {
          attack: 'swoop',
          during: hitbox('fangs'),
          // The bat starts at full speed and can then turn only slowly, which lets the hero step aside.
          enter: ({ body, tuning }) =>
            steer(body, { ...tuning.swoop, acceleration: 1000 }, 1)
              .seek(body.hero)
              .go(),
          update: ({ body, tuning, dt }) => steer(body, tuning.swoop, dt).pursue(body.hero).go(),
          on: { struck: { do: ({ finish }) => finish() } },
          wait: tuned.swoopTime,
        },
        climb: { update: (context) => avoidCollisions(context).flee(context.body.hero).go(), wait: 0.6 },
      },
    },
  },
});

const batBrain = machine(untilSlain({ run: behaviours }));

/** A flier in side view, on a utility selector. It flocks over the hero, and dives when it is hungry enough. */
export const bat: Kind = creature({
  brain: batBrain,
  width: 0.7,
  height: 0.6,
  health: 1,
  hitboxes: { fangs: { width: 0.7, height: 0.6 } },
  gizmos: ({ body }) =>
    flockOf(body).map((other): Gizmo => ({ shape: 'line', label: '', points: [middleOf(body), middleOf(other)] })),
});
