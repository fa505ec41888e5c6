import { brainsFor, type ContextOf, hypot } from 'foekit';
import { hitbox, slain } from 'foekit/body';
import type { Point } from 'foekit/level';
import { type Actor, creature, type Kind } from 'foekit/world';
import { applyWeather, FIELD_BODY } from '../field/rules.js';
import { applyPlayerInput, axis, dodging, SHARED_CONTROLS, SHARED_MEMORY, SHARED_TUNING } from './shared.js';

const kit = brainsFor<Actor>()({
  name: 'hero',
  tuning: { runSpeed: 5.6, rollSpeed: 12, ...SHARED_TUNING },
  memory: SHARED_MEMORY,
});
const { machine, guard, not, tuned } = kit;

type TopDownHeroContext = ContextOf<typeof kit>;

const FOOTSTEP_SECONDS = 0.3;

function direction(x: number, y: number): Point | undefined {
  return x === 0 && y === 0 ? undefined : { x: x / hypot(x, y), y: y / hypot(x, y) };
}

function moveInput(body: Actor): Point | undefined {
  return direction(axis(body, 'left', 'right'), axis(body, 'up', 'down'));
}

function applyMoveInput({ body, tuning }: TopDownHeroContext): void {
  const { x, y } = moveInput(body) ?? { x: 0, y: 0 };
  body.move(x * tuning.runSpeed, y * tuning.runSpeed);
}

function playFootsteps({ body }: TopDownHeroContext): void {
  if (body.beats(FOOTSTEP_SECONDS) > 0) body.sound('footsteps', { volume: 0.4, carries: 4 });
}

function startRoll({ body, tuning, memory }: TopDownHeroContext): void {
  const { x, y } = moveInput(body) ?? body.heading;
  memory.rollWanted = 0;
  body.move(x * tuning.rollSpeed, y * tuning.rollSpeed);
  body.effect('dust');
  body.sound('roll', { carries: 6 });
}

function startSlash({ body, memory }: TopDownHeroContext): void {
  const { x, y } = direction(axis(body, 'aimLeft', 'aimRight'), axis(body, 'aimUp', 'aimDown')) ?? body.heading;
  memory.slashWanted = 0;
  body.lookAt({ x: body.x + x, y: body.y + y });
  body.sound('slash', { carries: 10 });
}

const isSteering = guard('steers', ({ body }) => moveInput(body) !== undefined);
const rolls = guard('rolls', ({ memory }) => memory.rollWanted > 0);
const slashes = guard('slashes', ({ body, memory }) => memory.slashWanted > 0 && !body.dodging);

export const topDownBrain = machine({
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
              when: { if: rolls, since: { entered: 'roll', seconds: tuned.rollEvery }, to: 'roll' },
              states: {
                stand: { when: { if: isSteering, to: 'run' } },
                run: { enter: applyMoveInput, update: playFootsteps, when: { if: not(isSteering), to: 'stand' } },
              },
            },
            roll: { during: dodging, enter: startRoll, after: { seconds: tuned.rollTime, to: 'afoot' } },
          },
        },
        arms: {
          initial: 'ready',
          states: {
            ready: { when: { if: slashes, since: { entered: 'slash', seconds: tuned.slashEvery }, to: 'slash' } },
            slash: {
              attack: 'slash',
              during: hitbox('ahead'),
              enter: startSlash,
              exit: ({ body }) => body.lookAt(),
              after: { seconds: tuned.slashTime, to: 'ready' },
            },
          },
        },
      },
    },
    dead: { final: true, enter: ({ body }) => body.move(0, 0) },
  },
});

/** The player's character in a top-down view. Like the side-view hero, his kind is named `hero`. */
export const topDownHero: Kind = creature({
  brain: topDownBrain,
  ...FIELD_BODY,
  team: 'hero',
  width: 0.6,
  height: 1.8,
  health: 20,
  pushes: true,
  hitboxes: { ahead: { width: 2.4, height: 2.4, x: 1.2, damage: 5 } },
  controls: SHARED_CONTROLS,
  step: (context) => {
    applyPlayerInput(context);
    applyWeather(context);
  },
});
