import { brainsFor, type ContextOf, tunable } from 'foekit';
import { aimAhead, faceHero, halt, hitbox, onFloor, slain } from 'foekit/body';
import { travel } from 'foekit/nav';
import { type Actor, creature, GRAVITY, type Kind, projectile, type WorldEvents } from 'foekit/world';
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
import { stalker } from './stalker.js';

/** The stone's gravity, as a fraction of the world's. */
const STONE_GRAVITY = 0.4;

const kit = brainsFor<Actor, WorldEvents>()({
  name: 'leader',
  tuning: {
    ...PACK_TUNING,
    // The leader sees no farther than the screen shows, so that the player can see the wind-up of each throw.
    sight: 15,
    legs: { speed: tunable(7, { min: 0.1, max: 100 }), jumpSpeed: tunable(22, { min: 0, max: 100 }) },
    enrageAt: tunable(0.5, { min: 0, max: 1 }),
    brood: 1,
    stone: {
      windUp: 0.6,
      speed: tunable(21, { min: 0, max: 100 }),
      inVolley: tunable(2, { min: 1, max: 100, integer: true }),
    },
    slam: { reach: 3.5, windUp: 0.55, recovery: 0.7, rest: 0.8 },
    /** In its second phase, the leader runs `distance` tiles away each time that it has lost `after` health. */
    breakAway: { after: 3, distance: 13 },
    /** The most stalkers that the leader may have summoned at one time. */
    summons: tunable(2, { min: 0, integer: true }),
    howlEvery: 8,
  },
  memory: { ...PACK_MEMORY, ...RUNNER_MEMORY, healthAtBay: 0, refuge: { x: 0, y: 0 } },
});
const { machine, tree, goalSelector, node, guard, all, any, not, tuned } = kit;

type LeaderContext = ContextOf<typeof kit>;

function aimStone({ body, tuning }: LeaderContext): ReturnType<typeof aimAhead> {
  const { x, y, vx, height } = body.hero;
  // A jump is over before the stone arrives, so the aim allows only for the hero's running.
  return aimAhead(body, { x, y, vx, height }, { speed: tuning.stone.speed, gravity: STONE_GRAVITY * GRAVITY });
}

const enraged = guard('enraged', ({ body, tuning }) => body.health <= body.maxHealth * tuning.enrageAt);
const near = all(
  sees,
  onFloor,
  guard(
    'near the hero',
    ({ body, tuning }) => Math.abs(body.hero.x - body.x) < tuning.slam.reach && Math.abs(body.hero.y - body.y) < 2,
  ),
);
const hasShot = all(
  sees,
  onFloor,
  guard('in range', (context) => aimStone(context) !== undefined),
);
/** A `while` for a goal that should run to its end, even if its `if` stops holding. */
const unfinished = guard('not finished', () => true);
const canSummon = guard('the pack is thin', ({ body, tuning }) => body.shotsOut('stalker') < tuning.summons);

const slam = node({
  committed: true,
  sequence: {
    rear: { telegraph: 'slam', enter: faceHero, wait: tuned.slam.windUp },
    pound: {
      attack: 'slam',
      during: hitbox('slam'),
      enter: ({ body }) => {
        body.sound('slam');
        body.effect('dust');
      },
      wait: 0.15,
    },
    heave: { wait: tuned.slam.recovery },
  },
});

const throwStone = node({
  sequence: {
    heft: { telegraph: 'stone', update: faceHero, wait: tuned.stone.windUp },
    hurl: {
      attack: 'stone',
      enter: (context) => {
        const aim = aimStone(context);
        if (!aim) return context.fail();
        context.body.fire('stone', aim);
        context.body.sound('throw');
      },
      wait: 0.35,
    },
  },
});

const howl = node({
  enter: ({ body }) => body.sound('howl'),
  at: {
    seconds: 1,
    do: ({ body }) => {
      body.fire('stalker');
      body.effect('dust');
    },
  },
  wait: 1.4,
});

/** The first phase: the leader stays on its ledge, throws stones and summons stalkers. */
const commanding = tree({
  loop: true,
  reactive: true,
  selector: {
    repel: { ...slam, if: near, cooldown: tuned.slam.rest },
    command: {
      if: knowsWhereHeroIs,
      sequence: {
        brood: { update: faceHero, wait: tuned.brood },
        order: {
          pick: {
            volley: { ...throwStone, weight: 3, if: hasShot, repeat: tuned.stone.inVolley },
            howl: { ...howl, maxMisses: 3, if: canSummon, cooldown: tuned.howlEvery },
          },
        },
      },
    },
    watch: {},
  },
});

const hurtEnoughToFlee = guard(
  'smarts',
  ({ body, tuning, memory }) => memory.healthAtBay - body.health >= tuning.breakAway.after,
);
const hasStopped = guard('has stopped', ({ memory: { trip } }) => trip !== null && trip.status !== 'underway');

const hasRunEnough = guard('has run for 4 s', ({ elapsed }) => elapsed >= 4);

/** Runs toward the wider side of the cave, so that the leader cannot be pinned in a corner. */
const bolt = tree({
  enter: ({ body, tuning, memory }) => {
    const side = body.x > body.level.width / 2 ? -1 : 1;
    memory.refuge = { x: body.x + side * tuning.breakAway.distance, y: body.y - body.height };
  },
  update: ({ body, tuning, memory, dt }) => (memory.trip = travel(body, memory.trip, memory.refuge, tuning.legs, dt)),
  exit: (context) => {
    chasing.exit(context);
    context.memory.healthAtBay = context.body.health;
  },
  until: any(hasStopped, all(hasRunEnough, not(overPit))),
});

/** The second phase: the leader comes down and fights the hero itself. */
const rampaging = goalSelector({
  goals: {
    bolt: { priority: 1, holds: ['body'], if: all(hurtEnoughToFlee, not(overPit)), while: hurtEnoughToFlee, run: bolt },
    maul: { priority: 2, holds: ['body'], if: near, while: unfinished, run: tree(slam) },
    pelt: {
      priority: 3,
      holds: ['body'],
      every: 3,
      if: all(hasShot, not(near)),
      while: unfinished,
      run: tree(throwStone),
    },
    rally: {
      priority: 3,
      holds: ['body'],
      every: 3,
      if: all(knowsWhereHeroIs, canSummon, onFloor, not(near)),
      while: unfinished,
      run: tree({ sequence: { howl } }),
    },
    chase: { priority: 4, holds: ['body'], if: knowsWhereHeroIs, while: any(knowsWhereHeroIs, overPit), ...chasing },
    watch: { priority: 5, holds: ['body'] },
  },
});

function roar({ body, memory }: LeaderContext): void {
  // All the health lost so far counts toward `breakAway`, so the second phase opens with a leap from the ledge.
  memory.healthAtBay = body.maxHealth;
  body.sound('roar');
}

const leaderBrain = machine({
  ...tracking,
  initial: 'commanding',
  when: { if: slain, to: 'dead', force: true },
  states: {
    commanding: { run: commanding, when: { if: enraged, to: 'roar' } },
    roar: { enter: roar, after: { seconds: 1.2, to: 'rampaging' } },
    rampaging: { run: rampaging },
    dead: { final: true, enter: halt },
  },
});

const stone = projectile({ name: 'stone', width: 0.7, height: 0.7, gravity: STONE_GRAVITY });

/** The hunt's boss. Its machine runs a tree in the first phase, and goals in the second. */
export const leader: Kind = creature({
  brain: leaderBrain,
  width: 1.8,
  height: 2.6,
  health: 24,
  invulnerability: 0.7,
  boss: true,
  phases: [kit.tuned.enrageAt],
  hitboxes: { slam: { width: 5.4, height: 1.6, x: 1.2, y: 0.5 } },
  fires: [stone, stalker],
  gizmos: routeGizmos,
});
