import { brainsFor, type ContextOf, type During } from 'foekit';
import { defence, faceHero, halt, hitbox, slain } from 'foekit/body';
import { type Actor, type CombatEvents, creature, type Kind } from 'foekit/world';
import { isDeadlyFloor, touchesHazard } from '../hazards.js';

const kit = brainsFor<Actor, CombatEvents>()({
  name: 'duellist',
  tuning: {
    rest: [0.4, 0.7],
    walkSpeed: 4.5,
    /** He starts a combo or a grab from this many tiles away. */
    range: 2.6,
    /** If he has not come within range after this many seconds, he lunges. */
    patience: 1.2,
    cut: { windUp: 0.55, secondWindUp: 0.5, seconds: 0.12, step: 6 },
    /** He holds his last blow back for one of these times, and then drops his blade for `tell` seconds before it lands. */
    finisher: { delay: [0.3, 0.8], tell: 0.4, seconds: 0.15, step: 7 },
    lunge: { windUp: 0.7, seconds: 0.3, speed: 20 },
    grab: { windUp: 0.7, seconds: 0.2, step: 7 },
    backstep: { seconds: 0.3, speed: 10 },
    guardTime: 0.7,
    recovery: 0.9,
    deflectedTime: 1.2,
    kneelTime: 2.2,
  },
});
const { machine, guard, either, tuned } = kit;

type Context = ContextOf<typeof kit>;

const inRange = guard('in range', ({ body, tuning }) => Math.abs(body.hero.x - body.x) <= tuning.range);
const wounded = guard('wounded', ({ body }) => body.phase > 1);
const holding = guard('holding the hero', ({ body }) => body.holding !== undefined);
const emptyHanded = kit.not(holding);

/** Moves him sideways, without turning him. He stops short of a wall, a hazard or a bottomless pit. */
function stride({ body }: Context, vx: number): void {
  const { facing } = body;
  const side = vx < 0 ? -1 : 1;
  const toWall = Math.abs(body.wallToward(side) - body.x) - body.width / 2;
  const isDeadly = (x: number): boolean => isDeadlyFloor(body.level, x, body.floorBelow({ x, y: body.y }), body.team);
  // If he has been thrown into a hazard, he must be free to walk out of it.
  const hasFloor = !isDeadly(body.x + side * body.width) || touchesHazard(body.level, body, body.team);
  body.move(hasFloor && toWall > 0.01 ? vx : 0);
  body.facing = facing;
}

/** For a state's `during`: he moves the way that he faces, at the speed that `speedOf` picks from his tuning. */
function stepping(speedOf: (tuning: Context['tuning']) => number): During<Context> {
  const step = (context: Context): void => stride(context, context.body.facing * speedOf(context.tuning));
  return { enter: step, update: step, exit: halt };
}

function walkToHero(context: Context): void {
  faceHero(context);
  stride(context, context.body.facing * context.tuning.walkSpeed);
}

const swish = ({ body }: Context): void => body.sound('slash');
const cutting = [hitbox('cut'), stepping(({ cut }) => cut.step)];

const duellistBrain = machine({
  initial: 'watch',
  when: { if: slain, to: 'dead', force: true },
  on: { stanceBroken: { to: 'kneel', force: true } },
  states: {
    // Between attacks he can be hit once, and then he raises his guard.
    watch: {
      update: faceHero,
      on: { hit: 'guard' },
      after: {
        seconds: tuned.rest,
        choose: [{ if: inRange, pick: { raise: 4, reach: 2, backstep: 1 }, maxInARow: 2 }, { to: 'approach' }],
      },
    },
    approach: {
      update: walkToHero,
      exit: halt,
      on: { hit: 'guard' },
      when: { if: inRange, pick: { raise: 2, reach: 1 }, maxInARow: 2 },
      after: { seconds: tuned.patience, to: 'crouch' },
    },
    backstep: {
      during: stepping(({ backstep }) => -backstep.speed),
      after: { seconds: tuned.backstep.seconds, to: 'crouch' },
    },
    guard: {
      during: defence('guard'),
      enter: faceHero,
      on: { defended: 'raise' },
      after: { seconds: tuned.guardTime, pick: { raise: 1, reach: 1 } },
    },

    // Hits do not stop an attack, but a broken stance does.
    attacking: {
      initial: 'raise',
      during: defence('armour'),
      states: {
        // The combo is two cuts, and perhaps a delayed finisher. Once he is wounded, the finisher always comes.
        raise: { telegraph: 'cut', enter: faceHero, after: { seconds: tuned.cut.windUp, to: 'cut' } },
        cut: { attack: 'cut', during: cutting, enter: swish, after: { seconds: tuned.cut.seconds, to: 'raiseAgain' } },
        raiseAgain: {
          telegraph: 'returnCut',
          enter: faceHero,
          after: { seconds: tuned.cut.secondWindUp, to: 'returnCut' },
        },
        returnCut: {
          attack: 'returnCut',
          during: cutting,
          enter: swish,
          after: { seconds: tuned.cut.seconds, pick: { hold: 1, recover: either(wounded, 0, 1) } },
        },
        hold: { telegraph: 'finisher', update: faceHero, after: { seconds: tuned.finisher.delay, to: 'drop' } },
        drop: { telegraph: 'finisher', after: { seconds: tuned.finisher.tell, to: 'finisher' } },
        finisher: {
          attack: 'finisher',
          during: [hitbox('finisher'), stepping(({ finisher }) => finisher.step)],
          enter: swish,
          on: { parried: 'deflected' },
          after: { seconds: tuned.finisher.seconds, to: 'recover' },
        },

        // No guard stops the lunge or the grab. The hero must jump or roll.
        crouch: { telegraph: 'lunge', enter: faceHero, after: { seconds: tuned.lunge.windUp, to: 'lunge' } },
        lunge: {
          attack: 'lunge',
          during: [hitbox('lunge'), stepping(({ lunge }) => lunge.speed)],
          enter: ({ body }) => body.sound('dash'),
          after: { seconds: tuned.lunge.seconds, to: 'recover' },
        },
        reach: { telegraph: 'grab', enter: faceHero, after: { seconds: tuned.grab.windUp, to: 'grab' } },
        grab: {
          attack: 'grab',
          during: [hitbox('grab'), stepping(({ grab }) => grab.step)],
          on: { grabbed: 'choke' },
          after: { seconds: tuned.grab.seconds, to: 'recover' },
        },
        choke: { when: { if: emptyHanded, to: 'recover' } },
      },
    },

    // These are the hero's openings.
    recover: { after: { seconds: tuned.recovery, to: 'watch' } },
    deflected: { after: { seconds: tuned.deflectedTime, to: 'watch' } },
    kneel: { during: defence('exposed'), after: { seconds: tuned.kneelTime, to: 'watch' } },
    dead: { final: true, enter: halt },
  },
});

/** A boss with combos, a delayed finisher, an unblockable lunge and a grab. Parries break his stance. */
export const duellist: Kind = creature({
  brain: duellistBrain,
  boss: true,
  width: 1.1,
  height: 2.4,
  health: 30,
  phases: [0.5],
  knockback: 5,
  poise: { max: 10, recovery: 1, stagger: 0 },
  hitboxes: {
    cut: { width: 3.2, height: 3.2, x: 1.2, y: -0.4, hitStop: 0.06 },
    finisher: { radius: 2.1, x: 1.3, y: -0.3, damage: 2, force: 1.6, hitStop: 0.1 },
    lunge: { width: 2.6, height: 0.7, x: 1, y: 0.4, damage: 2, force: 1.4, tags: ['unblockable'], hitStop: 0.08 },
    grab: { radius: 0.9, x: 0.7, y: 0.2, grab: { seconds: 0.8, x: 1, y: -0.6, damage: 2, speed: 20, lift: 10 } },
  },
  defences: {
    guard: { result: 'parried', arc: Math.PI, attackerPoise: 2, hitStop: 0.1 },
    armour: { superArmour: true },
    exposed: { damage: 2, poise: 0, force: 0 },
  },
});
