import { brainsFor, type ContextOf, tunable } from 'foekit';
import { aimAhead, faceHero, halt, hitbox, onFloor, slain } from 'foekit/body';
import { type Actor, GRAVITY, type WorldEvents } from 'foekit/world';
import { hasQuarry, PACK_MEMORY, PACK_TUNING, sees, tracking } from '../pack/quarry.js';
import { chasing, RUNNER_MEMORY } from '../pack/running.js';

/** As a share of the world's. */
export const STONE_GRAVITY = 0.4;

export const kit = brainsFor<Actor, WorldEvents>()({
  name: 'leader',
  tuning: {
    ...PACK_TUNING,
    sight: 22,
    legs: { speed: tunable(5, { min: 0.1, max: 100 }), jumpSpeed: tunable(22, { min: 0, max: 100 }) },
    enrageAt: tunable(0.5, { min: 0, max: 1 }),
    brood: 2,
    stone: { windUp: 0.6, speed: tunable(21, { min: 0 }), inVolley: tunable(2, { min: 1, max: 100, integer: true }) },
    slam: { reach: 3, windUp: 0.7, recovery: 0.8, rest: 1.5 },
    /** How many stalkers of its own calling may be about. */
    summons: tunable(1, { min: 0, integer: true }),
  },
  memory: { ...PACK_MEMORY, ...RUNNER_MEMORY },
});
const { machine, tree, selector, node, guard, all, not, tuned } = kit;

type Context = ContextOf<typeof kit>;

function aimOf({ body, tuning }: Context): ReturnType<typeof aimAhead> {
  const { x, y, vx, height } = body.hero;
  // A jump does not go on for as long as the stone flies, so only his running is reckoned with.
  return aimAhead(
    body,
    { x, y, vx, height },
    { speed: tuning.stone.speed, gravity: STONE_GRAVITY * GRAVITY, lob: false },
  );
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
            howl: {
              maxMisses: 3,
              if: packIsThin,
              cooldown: 12,
              enter: ({ body }) => body.sound('howl'),
              at: { seconds: 1, do: ({ body }) => body.fire('stalker') },
              wait: 1.4,
            },
          },
        },
      },
    },
    watch: {},
  },
});

/** Then it comes down itself. */
const rampaging = selector({
  goals: {
    maul: { priority: 1, holds: ['body'], if: near, while: () => true, run: tree(slam) },
    pelt: { priority: 2, holds: ['body'], every: 3, if: all(hasShot, not(near)), while: () => true, run: tree(toss) },
    chase: { priority: 3, holds: ['body'], if: hasQuarry, ...chasing },
    watch: { priority: 4, holds: ['body'] },
  },
});

export const leaderBrain = machine({
  ...tracking,
  initial: 'commanding',
  when: { if: slain, to: 'dead', force: true },
  states: {
    commanding: { run: commanding, when: { if: enraged, to: 'roar' } },
    roar: { enter: ({ body }) => body.sound('howl', { pitch: 0.7 }), after: { seconds: 1.2, to: 'rampaging' } },
    rampaging: { run: rampaging },
    dead: { final: true, enter: halt },
  },
});
