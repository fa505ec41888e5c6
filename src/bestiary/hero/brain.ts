import { brainsFor, type ContextOf, type During, tunable } from 'foekit';
import { dropping, halt, hitbox, onFloor, slain } from 'foekit/body';
import type { Actor } from 'foekit/world';

import { axis, dodging, SHARED_MEMORY, SHARED_TUNING } from './shared.js';

export const declared = {
  name: 'hero',
  tuning: {
    runSpeed: 7.5,
    jumpSpeed: 19.5,
    rollSpeed: 20,
    ...SHARED_TUNING,
    /** How long after running off a ledge he can still jump. */
    ledgeGrace: tunable(0.08, { min: 0, max: 1 }),
  },
  // The arms set `slashing`, and the legs read it.
  memory: { ...SHARED_MEMORY, jumpWanted: 0, graceLeft: 0, slashing: false },
};
const kit = brainsFor<Actor>()(declared);
const { machine, guard, all, not, tuned } = kit;

type HeroContext = ContextOf<typeof kit>;

function steering({ body }: HeroContext): number {
  return axis(body, 'left', 'right');
}

function steer(context: HeroContext): void {
  const { body, tuning, memory } = context;
  const { facing } = body;
  body.move(steering(context) * tuning.runSpeed);
  if (memory.slashing) body.facing = facing;
}

function leap({ body, tuning, memory }: HeroContext): void {
  memory.jumpWanted = 0;
  memory.graceLeft = 0;
  if (body.held('down') && body.dropThrough()) return;
  body.move(body.vx, -tuning.jumpSpeed);
  body.sound('jump', { carries: 6 });
}

function tumble(context: HeroContext): void {
  const { body, tuning, memory } = context;
  memory.rollWanted = 0;
  body.move((steering(context) || body.facing) * tuning.rollSpeed);
  body.effect('dust');
  body.sound('roll', { carries: 6 });
}

function swing(context: HeroContext): void {
  const { body, memory } = context;
  const side = axis(body, 'aimLeft', 'aimRight') || steering(context);
  if (side !== 0) body.facing = side < 0 ? -1 : 1;
  memory.slashWanted = 0;
  body.sound('slash', { carries: 10 });
}

const keepingFacing: During<HeroContext> = {
  enter: ({ memory }) => {
    memory.slashing = true;
  },
  exit: ({ memory }) => {
    memory.slashing = false;
  },
};

const steers = guard('steers', (context) => steering(context) !== 0);
const jumps = guard('jumps', ({ memory }) => memory.jumpWanted > 0 && memory.graceLeft > 0);
const rolls = guard('rolls', ({ body, memory }) => memory.rollWanted > 0 && body.onFloor);
const slashes = guard('slashes', ({ body, memory }) => memory.slashWanted > 0 && !body.dodging);
const aimsAside = guard('aims aside', ({ body }) => body.held('aimLeft') || body.held('aimRight'));
const aimsUp = guard('aims up', ({ body }) => body.held('aimUp') || (body.held('up') && !body.held('aimDown')));
const aimsDown = guard('aims down', ({ body }) => body.held('aimDown') || body.held('down'));

export const heroBrain = machine({
  initial: 'alive',
  when: { if: slain, to: 'dead', force: true },
  states: {
    alive: {
      parallel: true,
      states: {
        legs: {
          initial: 'afoot',
          states: {
            afoot: {
              initial: 'stand',
              enter: steer,
              update: steer,
              when: [
                { if: rolls, since: { entered: 'roll', seconds: tuned.rollEvery }, to: 'roll' },
                { if: jumps, to: 'jump' },
                { if: dropping, to: 'fall' },
              ],
              states: {
                stand: { when: { if: steers, to: 'run' } },
                run: { when: { if: not(steers), to: 'stand' } },
                jump: { enter: leap, when: { if: onFloor, to: 'stand' } },
                fall: { when: { if: onFloor, choose: [{ if: steers, to: 'run' }, { to: 'stand' }] } },
              },
            },
            roll: {
              during: dodging,
              enter: tumble,
              after: {
                seconds: tuned.rollTime,
                choose: [{ if: not(onFloor), to: 'fall' }, { if: steers, to: 'run' }, { to: 'stand' }],
              },
            },
          },
        },
        arms: {
          initial: 'ready',
          states: {
            ready: {
              when: {
                if: slashes,
                since: { entered: 'slash', seconds: tuned.slashEvery },
                choose: [
                  { if: all(aimsUp, not(aimsAside)), to: 'slashUp' },
                  { if: all(aimsDown, not(aimsAside)), to: 'slashDown' },
                  { to: 'slashAhead' },
                ],
              },
            },
            slash: {
              attack: 'slash',
              initial: 'slashAhead',
              enter: swing,
              after: { seconds: tuned.slashTime, to: 'ready' },
              states: {
                slashAhead: { during: [keepingFacing, hitbox('ahead')] },
                slashUp: { during: hitbox('up') },
                slashDown: { during: hitbox('down') },
              },
            },
          },
        },
      },
    },
    dead: { final: true, enter: halt },
  },
});
