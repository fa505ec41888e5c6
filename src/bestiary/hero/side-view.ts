import { brainsFor, type ContextOf, type During, tunable } from 'foekit';
import { canClimb, dropping, halt, hitbox, onFloor, slain } from 'foekit/body';
import { type Actor, creature, type Kind } from 'foekit/world';
import { applyPlayerInput, axis, dodging, SHARED_CONTROLS, SHARED_MEMORY, SHARED_TUNING, ticksIn } from './shared.js';

export const heroDeclaration = {
  name: 'hero',
  tuning: {
    runSpeed: 7.5,
    jumpSpeed: 19.5,
    rollSpeed: 20,
    climbSpeed: tunable(5, { min: 0, max: 100 }),
    ...SHARED_TUNING,
    /** For how many seconds after running off a ledge the hero can still jump (coyote time). */
    ledgeGrace: tunable(0.08, { min: 0, max: 1 }),
  },
  // The arms set `slashing`, and the legs read it.
  memory: { ...SHARED_MEMORY, jumpWanted: 0, graceLeft: 0, slashing: false },
};
const kit = brainsFor<Actor>()(heroDeclaration);
const { machine, guard, all, not, tuned } = kit;

type HeroContext = ContextOf<typeof kit>;

function moveInput({ body }: HeroContext): number {
  return axis(body, 'left', 'right');
}

function applyMoveInput(context: HeroContext): void {
  const { body, tuning, memory } = context;
  const { facing } = body;
  body.move(moveInput(context) * tuning.runSpeed);
  if (memory.slashing) body.facing = facing;
}

function climbInput({ body }: HeroContext): number {
  return axis(body, 'up', 'down');
}

function applyClimbInput(context: HeroContext): void {
  const { body, tuning, memory } = context;
  const { facing } = body;
  body.climb(climbInput(context) * tuning.climbSpeed, moveInput(context) * tuning.climbSpeed);
  if (memory.slashing) body.facing = facing;
}

function startJump({ body, tuning, memory }: HeroContext): void {
  memory.jumpWanted = 0;
  memory.graceLeft = 0;
  if (body.held('down') && body.dropThrough()) return;
  body.move(body.vx, -tuning.jumpSpeed);
  body.sound('jump', { carries: 6 });
}

function startRoll(context: HeroContext): void {
  const { body, tuning, memory } = context;
  memory.rollWanted = 0;
  body.move((moveInput(context) || body.facing) * tuning.rollSpeed);
  body.effect('dust');
  body.sound('roll', { carries: 6 });
}

function startSlash(context: HeroContext): void {
  const { body, memory } = context;
  const side = axis(body, 'aimLeft', 'aimRight') || moveInput(context);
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

const isSteering = guard('steers', (context) => moveInput(context) !== 0);
const jumps = guard('jumps', ({ memory }) => memory.jumpWanted > 0 && memory.graceLeft > 0);
// A hero who rises faster than he climbs does not take hold, so that he can jump up a ladder with `up` held.
const takesLadder = guard('takes a ladder', (context) => {
  const { body, tuning } = context;
  const direction = climbInput(context);
  if (direction === 0 || tuning.climbSpeed === 0 || body.mount) return false;
  return body.vy >= -tuning.climbSpeed && canClimb(body, direction);
});
const onLadder = guard('on a ladder', ({ body }) => body.climbing);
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
              enter: applyMoveInput,
              update: applyMoveInput,
              when: [
                { if: rolls, since: { entered: 'roll', seconds: tuned.rollEvery }, to: 'roll' },
                { if: jumps, to: 'jump' },
                { if: takesLadder, to: 'climb' },
                { if: dropping, to: 'fall' },
              ],
              states: {
                stand: { when: { if: isSteering, to: 'run' } },
                run: { when: { if: not(isSteering), to: 'stand' } },
                jump: { enter: startJump, when: { if: onFloor, to: 'stand' } },
                fall: { when: { if: onFloor, choose: [{ if: isSteering, to: 'run' }, { to: 'stand' }] } },
              },
            },
            climb: {
              enter: applyClimbInput,
              update: applyClimbInput,
              when: [
                { if: jumps, to: 'jump' },
                { if: not(onLadder), choose: [{ if: onFloor, to: 'stand' }, { to: 'fall' }] },
              ],
            },
            roll: {
              during: dodging,
              enter: startRoll,
              after: {
                seconds: tuned.rollTime,
                choose: [{ if: not(onFloor), to: 'fall' }, { if: isSteering, to: 'run' }, { to: 'stand' }],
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
              enter: startSlash,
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

const SLASH = { width: 3.75, height: 3.75 };
const SLASH_REACH = 1.9;

/** The player's character in side view. He runs, jumps, climbs, rolls, slashes and slows time. */
export const hero: Kind = creature({
  brain: heroBrain,
  team: 'hero',
  width: 0.9,
  height: 1.9,
  health: 10,
  invulnerability: 1,
  pushes: true,
  hitboxes: {
    ahead: { ...SLASH, x: SLASH_REACH },
    up: { ...SLASH, y: -SLASH_REACH },
    down: { ...SLASH, y: SLASH_REACH },
  },
  controls: [...SHARED_CONTROLS, 'jump'],
  step: (context) => {
    const { body, tuning, memory } = context;
    memory.jumpWanted = body.pressed('jump') ? ticksIn(tuning.buffer) : Math.max(memory.jumpWanted - 1, 0);
    memory.graceLeft =
      body.onFloor || body.climbing ? ticksIn(tuning.ledgeGrace) + 1 : Math.max(memory.graceLeft - 1, 0);
    applyPlayerInput(context);
  },
});
