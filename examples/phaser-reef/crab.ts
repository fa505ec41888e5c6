// A boss with two claws, which are parts, and two bullet patterns. Its shell blocks the trident until a claw is parried.
import { brainsFor, type ContextOf } from 'foekit';
import { defence, detached, halt, hitbox, isNear, moveToward, slain, warning } from 'foekit/body';
import { animationClip } from 'foekit/phaser';
import { type Actor, type CombatEvents, creature } from 'foekit/world';
import { ANIMATIONS } from './animations.js';

const clawKit = brainsFor<Actor, CombatEvents & { snap: undefined }>()({
  name: 'claw',
  tuning: { lungeTime: 0.2, restTime: 0.8, returnSpeed: 10 },
  memory: { target: { x: 0, y: 0 } },
});

function markTarget({ body, memory }: ContextOf<typeof clawKit>): void {
  memory.target = { x: body.hero.x, y: body.hero.y };
  body.aimHitbox('pincer', { at: memory.target });
}

function lunge({ body, memory: { target }, tuning: { lungeTime } }: ContextOf<typeof clawKit>): void {
  body.move((target.x - body.x) / lungeTime, (target.y - body.y) / lungeTime);
}

const isHome = clawKit.guard('back in its place', ({ body }) => isNear(body, body.anchor, 0.3));

const claw = creature({
  brain: clawKit.machine({
    initial: 'rest',
    when: { if: slain, to: 'dead', force: true },
    states: {
      rest: { on: { snap: 'open' } },
      open: { telegraph: 'snap', during: warning('pincer'), enter: markTarget, on: { clipEnd: 'lunge' } },
      away: {
        during: detached,
        initial: 'lunge',
        states: {
          lunge: {
            clip: 'shut',
            telegraph: 'snap',
            during: warning('pincer'),
            enter: lunge,
            exit: halt,
            after: { seconds: clawKit.tuned.lungeTime, to: 'snap' },
          },
          snap: { clip: 'shut', attack: 'snap', during: hitbox('pincer'), after: { seconds: 0.1, to: 'lie' } },
          lie: { clip: 'shut', after: { seconds: clawKit.tuned.restTime, to: 'return' } },
          return: {
            clip: 'rest',
            update: ({ body, tuning }) => moveToward(body, body.anchor, tuning.returnSpeed),
            when: { if: isHome, to: 'rest' },
            // A rock may be in its way.
            after: { seconds: 2, to: 'rest' },
          },
        },
      },
      dead: { final: true },
    },
  }),
  width: 1.3,
  height: 1.3,
  health: 6,
  hitboxes: { pincer: { radius: 1.3, blockedByWalls: false } },
  clips: {
    rest: animationClip(ANIMATIONS.clawRest),
    open: animationClip(ANIMATIONS.clawOpen),
    shut: animationClip(ANIMATIONS.clawShut),
    dead: animationClip(ANIMATIONS.clawDead),
  },
});

const kit = brainsFor<Actor, CombatEvents & { spit: undefined }>()({
  name: 'crab',
  tuning: { speed: 1.5, walkTime: [1, 1.8] },
});
const { machine, guard, either, tuned } = kit;

const isReady = (part: string) =>
  guard(`the ${part} claw is ready`, ({ body }) => body.part(part)?.brain?.is('rest') ?? false);
const snapWith =
  (part: string) =>
  ({ body }: ContextOf<typeof kit>) =>
    body.command(part, 'snap');

/** It walks only sideways, and slows down as it comes level with the hero. */
function scuttle({ body, tuning }: ContextOf<typeof kit>): void {
  body.move(Math.max(-1, Math.min(body.hero.x - body.x, 1)) * tuning.speed, 0);
}

export const crab = creature({
  brain: machine({
    initial: 'armoured',
    when: { if: slain, to: 'dead', force: true },
    on: { parried: 'dazed', partDestroyed: 'dazed' },
    states: {
      armoured: {
        during: defence('shell'),
        initial: 'walk',
        states: {
          walk: {
            update: scuttle,
            exit: halt,
            after: {
              seconds: tuned.walkTime,
              pick: { left: either(isReady('left'), 1, 0), right: either(isReady('right'), 1, 0), foam: 1, spines: 1 },
            },
          },
          left: { clip: 'walk', enter: snapWith('left'), after: { seconds: 1.2, to: 'walk' } },
          right: { clip: 'walk', enter: snapWith('right'), after: { seconds: 1.2, to: 'walk' } },
          // The game's own animation says when the bullets come, and when the attack is over.
          foam: {
            clip: 'spit',
            attack: 'foam',
            on: { spit: { do: ({ body }) => body.firePattern('foam') }, clipEnd: 'walk' },
          },
          spines: {
            clip: 'spit',
            attack: 'spines',
            on: { spit: { do: ({ body }) => body.firePattern('spines') }, clipEnd: 'walk' },
          },
        },
      },
      dazed: { on: { clipEnd: 'armoured' } },
      dead: { final: true, enter: ({ body }) => body.clearBullets() },
    },
  }),
  boss: true,
  width: 3,
  height: 2,
  depth: 2,
  health: 24,
  defences: { shell: { result: 'blocked', only: ['trident'] } },
  parts: {
    left: { kind: claw, x: -2.3, y: 0.9, keepsDirection: true },
    right: { kind: claw, x: 2.3, y: 0.9, keepsDirection: true },
  },
  clips: {
    walk: animationClip(ANIMATIONS.crabWalk),
    spit: animationClip(ANIMATIONS.crabSpit, { events: { spit: 4 } }),
    dazed: animationClip(ANIMATIONS.crabDazed),
    dead: animationClip(ANIMATIONS.crabDead),
  },
  patterns: {
    foam: { count: 14, repeat: 4, every: 0.3, spin: 0.22, x: 1, bullet: { style: 'bubble', speed: 4, radius: 0.26 } },
    spines: { aim: 'target', count: 3, arc: 0.5, repeat: 3, every: 0.15, x: 1, bullet: { style: 'spine', speed: 8 } },
  },
});
