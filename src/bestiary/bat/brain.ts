import { brainsFor, type ContextOf, tunable } from 'foekit';
import { distanceBetween, faceHero, floating, hitbox, type Steering, steer, token, tokenFree } from 'foekit/body';
import type { Actor, WorldEvents } from 'foekit/world';
import { untilSlain } from '../goals/mortal.js';
import { PACK_MEMORY, PACK_TUNING, sees, tracking } from '../pack/quarry.js';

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
    /** Seconds after a dive until it is as hungry as it gets. */
    hungryAfter: 9,
    windUp: 0.6,
    swoopTime: 0.9,
  },
  memory: { ...PACK_MEMORY, wanderAngle: 0, fedAt: 0, roost: { x: 0, y: 0 } },
});
const { machine, utility, all, tuned } = kit;

type Context = ContextOf<typeof kit>;

const FLOCK_RADIUS = 5;

export function flockOf(body: Actor): Actor[] {
  return body.within(FLOCK_RADIUS).filter(({ kind }) => kind === body.kind);
}

/** What it wishes whatever else it does: room to fly. */
function flying({ body, tuning, dt }: Context, flock = flockOf(body)): Steering {
  return steer(body, tuning.flight, dt).separate(flock, 1.8, 3).avoidWalls(body.level, 2, 3);
}

function flock(context: Context): void {
  const { body, tuning, memory, random } = context;
  const { quarry, roost } = memory;
  const others = flockOf(body);
  const wishes = flying(context, others).align(others, 0.6).cohere(others, 0.3).wander(memory, random, 0.7);
  if (quarry) wishes.seek({ x: quarry.x, y: quarry.y - tuning.altitude }, 0.7).go();
  else wishes.arrive(roost, 0.6).go();
}

const heroDistance = ({ body }: Context): number => distanceBetween(body, body.hero);

const wants = utility({
  ...tracking,
  update: (context) => {
    tracking.update(context);
    // Or a plank would be a roof to hide under.
    context.body.dropThrough();
  },
  during: floating,
  enter: ({ body, memory }) => (memory.roost = { x: body.x, y: body.y }),
  options: {
    flock: { weight: 0.3, update: flock },
    scatter: {
      score: { 'hero too near': { of: heroDistance, from: 5, to: 2, curve: 'smooth' } },
      update: (context) => flying(context).evade(context.body.hero, 2).go(),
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
          // It sets out at full speed, and can then turn only slowly, which is what lets him step aside.
          enter: ({ body, tuning }) =>
            steer(body, { ...tuning.swoop, acceleration: 1000 }, 1)
              .seek(body.hero)
              .go(),
          update: ({ body, tuning, dt }) => steer(body, tuning.swoop, dt).pursue(body.hero).go(),
          on: { struck: { do: ({ finish }) => finish() } },
          wait: tuned.swoopTime,
        },
        climb: { update: (context) => flying(context).flee(context.body.hero).go(), wait: 0.6 },
      },
    },
  },
});

export const batBrain = machine(untilSlain({ run: wants }));
