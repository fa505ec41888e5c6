import { brainsFor, type ContextOf, tunable } from 'foekit';
import { defence, dropping, halt, hitbox, onFloor, slain } from 'foekit/body';
import { type Actor, type CombatEvents, creature, type Kind } from 'foekit/world';
import { axis, dodging, ticksIn } from '../hero/shared.js';

const kit = brainsFor<Actor, CombatEvents>()({
  name: 'fencer',
  tuning: {
    runSpeed: 6.5,
    jumpSpeed: 17,
    roll: { speed: 12, seconds: 0.3, every: 1.2 },
    slash: { windUp: 0.1, seconds: 0.1, recovery: 0.25 },
    /** A guard parries for its first `seconds`. A guard that is raised again within `every` only blocks. */
    parry: { seconds: 0.2, every: 0.45 },
    reelTime: 0.9,
    /** How many seconds a button press is remembered while the fencer cannot act on it. */
    buffer: tunable(0.1, { min: 0, max: 1 }),
  },
  // Each of these is the number of ticks for which a press is still remembered.
  memory: { jump: 0, roll: 0, slash: 0, guard: 0 },
});
const { machine, guard, not, tuned } = kit;

type FencerContext = ContextOf<typeof kit>;
type Button = keyof FencerContext['memory'];

const BUTTONS: readonly Button[] = ['jump', 'roll', 'slash', 'guard'];

function steering({ body }: FencerContext): number {
  return axis(body, 'left', 'right');
}

function run(context: FencerContext): void {
  context.body.move(steering(context) * context.tuning.runSpeed);
}

/** Returns a hook that uses up a press, and turns the fencer the way that the player steers. */
function acting(button: Button): (context: FencerContext) => void {
  return (context) => {
    const side = steering(context);
    context.memory[button] = 0;
    if (side !== 0) context.body.facing = side < 0 ? -1 : 1;
  };
}

function jump({ body, tuning }: FencerContext): void {
  body.move(body.vx, -tuning.jumpSpeed);
  body.sound('jump');
}

function roll({ body, tuning }: FencerContext): void {
  body.move(body.facing * tuning.roll.speed);
  body.effect('dust');
  body.sound('roll');
}

function haltOnFloor({ body }: FencerContext): void {
  if (body.onFloor) body.move(0);
}

const steers = guard('steers', (context) => steering(context) !== 0);
const jumps = guard('jumps', ({ body, memory }) => memory.jump > 0 && body.onFloor);
const rolls = guard('rolls', ({ body, memory }) => memory.roll > 0 && body.onFloor);
const slashes = guard('slashes', ({ memory }) => memory.slash > 0);
const guards = guard('guards', ({ body, memory }) => body.onFloor && (memory.guard > 0 || body.held('guard')));

const toRoll = { if: rolls, since: { entered: 'roll', seconds: tuned.roll.every }, to: 'roll' } as const;

const fencerBrain = machine({
  initial: 'free',
  when: { if: slain, to: 'dead', force: true },
  on: { stanceBroken: 'reel', held: 'free' },
  states: {
    free: {
      initial: 'stand',
      enter: run,
      update: run,
      when: [
        toRoll,
        { if: guards, since: { entered: 'parry', seconds: tuned.parry.every }, to: 'parry' },
        { if: guards, to: 'block' },
        { if: slashes, to: 'windUp' },
        { if: jumps, to: 'jump' },
        { if: dropping, to: 'fall' },
      ],
      states: {
        stand: { when: { if: steers, to: 'run' } },
        run: { when: { if: not(steers), to: 'stand' } },
        jump: { enter: [acting('jump'), jump], when: { if: onFloor, to: 'stand' } },
        fall: { when: { if: onFloor, to: 'stand' } },
      },
    },
    roll: { during: dodging, enter: [acting('roll'), roll], after: { seconds: tuned.roll.seconds, to: 'free' } },

    windUp: { enter: acting('slash'), update: haltOnFloor, after: { seconds: tuned.slash.windUp, to: 'slash' } },
    slash: {
      attack: 'slash',
      during: hitbox('blade'),
      enter: ({ body }) => body.sound('slash'),
      update: haltOnFloor,
      after: { seconds: tuned.slash.seconds, to: 'recover' },
    },
    recover: { update: haltOnFloor, after: { seconds: tuned.slash.recovery, to: 'free' } },

    parry: {
      during: defence('parry'),
      enter: [acting('guard'), halt],
      after: { seconds: tuned.parry.seconds, choose: [{ if: guards, to: 'block' }, { to: 'free' }] },
    },
    block: {
      during: defence('block'),
      enter: [acting('guard'), halt],
      when: [toRoll, { if: not(guards), to: 'free' }],
    },
    reel: { enter: halt, after: { seconds: tuned.reelTime, to: 'free' } },
    dead: { final: true, enter: halt },
  },
});

/** A hero in side view who blocks and parries. He also runs, jumps, rolls and slashes. */
export const fencer: Kind = creature({
  brain: fencerBrain,
  team: 'hero',
  width: 0.9,
  height: 1.9,
  health: 8,
  invulnerability: 0.8,
  knockback: 9,
  hitboxes: { blade: { width: 2.2, height: 1.8, x: 1.2, hitStop: 0.05 } },
  defences: {
    parry: { result: 'parried', arc: Math.PI, attackerPoise: 3, hitStop: 0.1 },
    block: { result: 'blocked', arc: Math.PI, damage: 0.25, force: 0.7 },
  },
  poise: { max: 4, stagger: 0 },
  controls: ['left', 'right', ...BUTTONS],
  step({ body, tuning, memory }) {
    for (const button of BUTTONS)
      memory[button] = body.pressed(button) ? ticksIn(tuning.buffer) : Math.max(memory[button] - 1, 0);
  },
});
