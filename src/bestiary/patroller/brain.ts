// The patroller's state machine. It is apart from the kind so that it can be used without a world.

import { brainsFor, type ContextOf } from 'foekit';
import {
  type Attacking,
  groundAhead,
  halt,
  isNear,
  type Living,
  type Moving,
  type Showing,
  seesAhead,
  sideOf,
  slain,
  turnRound,
  type Watching,
  wallAhead,
} from 'foekit/body';

/** All that the patroller asks of a body. */
export type PatrollerBody = Moving & Living & Watching & Attacking & Showing;

const kit = brainsFor<PatrollerBody, { hit: unknown; blow: undefined; clipEnd: undefined }>()({
  name: 'patroller',
  tuning: {
    speed: 1.5,
    idleTime: 2,
    wallProbe: 0.7,
    groundProbe: 0.6,
    sight: 50,
    nearness: 2,
    reach: 2,
    cooldown: 0.5,
    patience: 5,
    giveUpBeyond: 10,
    hurtTime: 0.3,
  },
});
const { machine, guard, not, all, any, tuned } = kit;

type PatrollerContext = ContextOf<typeof kit>;

const sees = guard(
  'sees the hero',
  ({ body, tuning }) => body.hero.health > 0 && seesAhead(body, body.hero, tuning.sight),
);
const near = guard(
  'near the hero',
  ({ body, tuning }) => body.hero.health > 0 && isNear(body, body.hero, tuning.nearness),
);
const far = guard('far from the hero', ({ body, tuning }) => !isNear(body, body.hero, tuning.giveUpBeyond));
const lost = all(not(sees), far);
const standing = guard('standing still', ({ body }) => body.vx === 0);
const inReach = all(
  sees,
  guard('in reach', ({ body, tuning }) => Math.abs(body.hero.x - body.x) < tuning.reach),
);
const atEdge = guard('at a wall or ledge', ({ body, tuning, dt }) => {
  // The probe is where the body's front will be after this tick, so that no part of the body passes an edge.
  const ground = groundAhead(body, body.width / 2 + tuning.speed * dt, tuning.groundProbe);
  return body.onFloor && (!ground || wallAhead(body, tuning.wallProbe));
});

function walk(context: PatrollerContext): void {
  const { body, tuning } = context;
  body.move(body.onFloor && !atEdge(context) ? body.facing * tuning.speed : 0);
}

function chase(context: PatrollerContext): void {
  const { body } = context;
  const apart = body.hero.x - body.x;
  // If the hero is above or inside the patroller, it neither walks nor turns, or it would flicker from side to side.
  const isInLine = Math.abs(apart) <= body.width / 2;
  if (!isInLine) body.facing = apart < 0 ? -1 : 1;
  if (isInLine || inReach(context)) halt(context);
  else walk(context);
}

function turnIfLost(context: PatrollerContext): void {
  const { body } = context;
  if (lost(context)) body.facing = sideOf(body, body.hero);
}

/** The patroller's brain. It runs on any `PatrollerBody`, with `patrollerClips`. */
export const patrollerBrain = machine({
  initial: 'grounded',
  when: { if: slain, to: 'dead', force: true },
  on: { hit: 'hurt' },
  states: {
    grounded: {
      initial: 'idle',
      when: { if: any(sees, near), to: 'battle' },
      states: {
        idle: { clip: 'idle', enter: halt, after: { seconds: tuned.idleTime, to: 'move' } },
        move: { clip: 'walk', enter: walk, update: walk, when: { if: atEdge, do: turnRound, to: 'idle' } },
      },
    },
    battle: {
      clip: 'walk',
      clipWhen: { if: standing, clip: 'idle' },
      update: chase,
      when: [
        { if: inReach, since: { left: 'attack', seconds: tuned.cooldown }, to: 'attack' },
        { if: not(sees), for: tuned.patience, to: 'idle' },
        { if: lost, to: 'idle' },
      ],
    },
    attack: {
      clip: 'attack',
      telegraph: 'blow',
      attack: 'blow',
      enter: halt,
      on: {
        blow: {
          do: ({ body }) => {
            body.strike('blow');
            body.sound('slash');
          },
        },
        clipEnd: 'battle',
      },
    },
    hurt: {
      clip: 'hurt',
      enter: halt,
      // `battle` would give up at once on a hero who is far away and out of sight, so the patroller walks his way instead.
      after: { seconds: tuned.hurtTime, do: turnIfLost, choose: [{ if: lost, to: 'move' }, { to: 'battle' }] },
    },
    dead: { clip: 'dead', final: true, enter: halt },
  },
});
