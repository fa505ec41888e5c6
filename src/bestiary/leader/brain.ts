import { brainsFor, type ContextOf, tunable } from 'foekit';
import { aimAhead, faceHero, halt, hitbox, onFloor, slain } from 'foekit/body';
import { travel } from 'foekit/nav';
import { type Actor, GRAVITY, type WorldEvents } from 'foekit/world';
import { hasQuarry, PACK_MEMORY, PACK_TUNING, sees, tracking } from '../pack/quarry.js';
import { chasing, RUNNER_MEMORY } from '../pack/running.js';

/** As a share of the world's. */
export const STONE_GRAVITY = 0.4;

export const kit = brainsFor<Actor, WorldEvents>()({
  name: 'leader',
  tuning: {
    ...PACK_TUNING,
    // No further than the screen shows, so that each throw is seen to be wound up.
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
    /** In its second phase, it breaks away this far whenever it has lost this much health. */
    breakAway: { after: 3, distance: 13 },
    /** How many stalkers of its own calling may be about. */
    summons: tunable(2, { min: 0, integer: true }),
    howlEvery: 8,
  },
  memory: { ...PACK_MEMORY, ...RUNNER_MEMORY, healthAtBay: 0, refuge: { x: 0, y: 0 } },
});
const { machine, tree, goalSelector, node, guard, all, not, tuned } = kit;

type Context = ContextOf<typeof kit>;

function aimOf({ body, tuning }: Context): ReturnType<typeof aimAhead> {
  const { x, y, vx, height } = body.hero;
  // A jump does not go on for as long as the stone flies, so only his running is reckoned with.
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
  guard('in range', (context) => aimOf(context) !== undefined),
);
/** A goal's `while`, where what started it need not go on holding. */
const unfinished = guard('not finished', () => true);
const packIsThin = guard('the pack is thin', ({ body, tuning }) => body.shotsOut('stalker') < tuning.summons);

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

const toss = node({
  sequence: {
    heft: { telegraph: 'stone', update: faceHero, wait: tuned.stone.windUp },
    hurl: {
      attack: 'stone',
      enter: (context) => {
        const aim = aimOf(context);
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

/** First it keeps to its ledge, and has the pack do the work. */
const commanding = tree({
  loop: true,
  reactive: true,
  selector: {
    repel: { ...slam, if: near, cooldown: tuned.slam.rest },
    command: {
      if: hasQuarry,
      sequence: {
        brood: { update: faceHero, wait: tuned.brood },
        order: {
          pick: {
            volley: { ...toss, weight: 3, if: hasShot, repeat: tuned.stone.inVolley },
            howl: { ...howl, maxMisses: 3, if: packIsThin, cooldown: tuned.howlEvery },
          },
        },
      },
    },
    watch: {},
  },
});

const smarts = guard(
  'smarts',
  ({ body, tuning, memory }) => memory.healthAtBay - body.health >= tuning.breakAway.after,
);
const hasStopped = guard('has stopped', ({ memory: { trip } }) => trip !== null && trip.status !== 'underway');

/** It makes for the wider side of the cave, so that it cannot be pinned in a corner. */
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
  until: hasStopped,
  timeout: 4,
});

/** Then it comes down itself. */
const rampaging = goalSelector({
  goals: {
    bolt: { priority: 1, holds: ['body'], if: smarts, run: bolt },
    maul: { priority: 2, holds: ['body'], if: near, while: unfinished, run: tree(slam) },
    pelt: { priority: 3, holds: ['body'], every: 3, if: all(hasShot, not(near)), while: unfinished, run: tree(toss) },
    rally: {
      priority: 3,
      holds: ['body'],
      every: 3,
      if: all(hasQuarry, packIsThin, onFloor, not(near)),
      while: unfinished,
      run: tree({ sequence: { howl } }),
    },
    chase: { priority: 4, holds: ['body'], if: hasQuarry, ...chasing },
    watch: { priority: 5, holds: ['body'] },
  },
});

function roar({ body, memory }: Context): void {
  // All that it has lost so far counts, so the second phase opens with a leap from its ledge.
  memory.healthAtBay = body.maxHealth;
  body.sound('roar');
}

export const leaderBrain = machine({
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
