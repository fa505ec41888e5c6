// The goals that attack a target, at close quarters or from a distance.

import { type Duration, type During, guard, type Hook, readFigure } from 'foekit';
import { distanceBetween } from 'foekit/body';
import { drift, goTo, stopWalking, walksOnFloors } from './movement.js';
import { dropKeptTarget, watchReach } from './reach.js';
import { type GoalContext, type GoalFigure, hasTarget, type SharedGoal, seesTarget } from './shared.js';

/** How a `meleeGoal` chases and hits. */
interface MeleeOptions<C> {
  /** The goal's priority. A lower number wins. */
  readonly priority: number;
  /** The speed of the chase, in tiles a second. */
  readonly speed: GoalFigure;
  /** The damage of each blow. */
  readonly damage: GoalFigure<C>;
  /** The greatest distance between the two positions at which a blow lands, in tiles. Default 1.4. */
  readonly reach?: GoalFigure;
  /** Seconds from one blow to the next. Default 1. */
  readonly cooldown?: GoalFigure;
  /**
   * Seconds for which each blow is telegraphed. The blow misses a target that has left its reach. By default there is
   * no wind-up.
   */
  readonly windUp?: GoalFigure;
  /** The attack's name. Default `melee`. */
  readonly attack?: string;
}

/** How a `rangedGoal` moves and shoots. */
interface RangedOptions<C> {
  /** The goal's priority. A lower number wins. */
  readonly priority: number;
  /** The attack's name, which its shots take. */
  readonly attack: string;
  /** The hook that fires the shot, at the actor whose id is `memory.target`. */
  readonly shoot: Hook<C>;
  /** The speed at which the creature closes in, in tiles a second. */
  readonly speed: GoalFigure;
  /** The creature closes in until its target is within this many tiles. Default 15. */
  readonly range?: GoalFigure;
  /** Seconds for which the target must be in sight before the creature stops closing in. Default 1. */
  readonly settle?: GoalFigure;
  /** The speed at which the creature circles a target that is in range. Default 1.9. */
  readonly circleSpeed?: GoalFigure;
  /** When the target is nearer than this, the creature edges away as it circles. Default 7.5. */
  readonly nearest?: GoalFigure;
  /** When the target is farther than this, the creature edges nearer as it circles. Default 13. */
  readonly farthest?: GoalFigure;
  /**
   * The chance, each second, that the creature circles the other way. It has the same chance, drawn separately, of
   * switching between edging nearer and edging away. Default 0.3.
   */
  readonly fickleness?: GoalFigure;
  /** Seconds of wind-up before each shot. Default 1. */
  readonly draw?: Duration<C>;
  /** Seconds from a shot to the start of the next wind-up. Default 2. */
  readonly wait?: GoalFigure<C>;
  /** Seconds for which the target can be out of sight before a wind-up is abandoned. Default 3. */
  readonly patience?: GoalFigure;
}

const SWING_SECONDS = 0.25;
/** The creature stops at this fraction of its reach, so that its target cannot escape with one step back. */
const APPROACH_FRACTION = 0.75;

const attacking: During<GoalContext> = {
  enter: ({ body }) => body.afflict({ name: 'aggressive' }),
  exit: (context) => {
    context.body.cure('aggressive');
    context.body.lookAt();
    stopWalking(context);
    dropKeptTarget(context);
  },
};

/** Looks at where the target was last seen. If there is no target, the goal finishes. */
function faceTarget({ body, memory, finish }: GoalContext): void {
  if (memory.lastSeen) body.lookAt(memory.lastSeen);
  else finish();
}

function closeIn(context: GoalContext, speed: GoalFigure, until: number): void {
  const { body, memory } = context;
  const { lastSeen } = memory;
  // A walk to the target itself ends when the two bodies touch, where a walk to its position would be blocked.
  const seen = memory.seesTarget && memory.walkTrip ? body.world.actor(memory.target) : undefined;
  if (!lastSeen || isWithin(context, until)) stopWalking(context);
  else goTo(context, seen ?? lastSeen, readFigure(speed, context));
}

function isWithin(context: GoalContext, distance: GoalFigure): boolean {
  const { body, memory } = context;
  return (
    memory.seesTarget &&
    memory.lastSeen !== null &&
    distanceBetween(body, memory.lastSeen) <= readFigure(distance, context)
  );
}

/**
 * A goal that chases the target, or goes to where it was last seen, and hits it. While the goal runs, the creature has
 * the status `aggressive`.
 */
export function meleeGoal<C extends GoalContext = GoalContext>({
  priority,
  speed,
  damage,
  reach = 1.4,
  cooldown = 1,
  windUp,
  attack = 'melee',
}: MeleeOptions<C>): SharedGoal<C> {
  const inReach = guard<GoalContext>('in reach', (context) => isWithin(context, reach));
  const swing = (context: C): void => {
    const { body, memory } = context;
    if (!inReach(context)) return;
    body.world.actor(memory.target)?.hurt({ attack, damage: readFigure(damage, context), by: body });
  };
  const firstState = windUp === undefined ? 'swing' : 'windUp';
  return {
    priority,
    holds: ['move', 'look'],
    if: hasTarget,
    during: attacking,
    update: (context) => {
      watchReach(context, readFigure(reach, context), readFigure(speed, context));
      faceTarget(context);
      closeIn(context, speed, readFigure(reach, context) * APPROACH_FRACTION);
    },
    initial: 'chase',
    states: {
      chase: { when: { if: inReach, since: { entered: firstState, seconds: cooldown }, to: firstState } },
      ...(windUp !== undefined && { windUp: { telegraph: attack, after: { seconds: windUp, to: 'swing' } } }),
      swing: { attack, enter: swing, after: { seconds: SWING_SECONDS, to: 'chase' } },
    },
  };
}

/**
 * A goal that keeps its distance from the target, circles it, and shoots. While the goal runs, the creature has the
 * status `aggressive`.
 */
export function rangedGoal<C extends GoalContext = GoalContext>(options: RangedOptions<C>): SharedGoal<C> {
  const { priority, attack, shoot, speed, range = 15, settle = 1 } = options;
  const { circleSpeed = 1.9, nearest = 7.5, farthest = 13, fickleness = 0.3 } = options;
  const { draw = 1, wait = 2, patience = 3 } = options;
  const inRange = guard<GoalContext>('in range', (context) => isWithin(context, range));
  const outOfRange = guard<GoalContext>('out of range or sight', (context) => !isWithin(context, range));
  const lostSight = guard<GoalContext>('lost sight', ({ memory }) => !memory.seesTarget);

  const varyCircling = (context: GoalContext): void => {
    const { memory, random } = context;
    if (random.chance(readFigure(fickleness, context))) memory.circling *= -1;
    if (random.chance(readFigure(fickleness, context))) memory.closing = !memory.closing;
  };
  const circle = (context: GoalContext): void => {
    const { body, memory } = context;
    const target = memory.lastSeen;
    if (!target) return;
    const distance = distanceBetween(body, target);
    if (distance > readFigure(farthest, context)) memory.closing = true;
    if (distance < readFigure(nearest, context)) memory.closing = false;
    const { x, y } = body.gaze;
    const axisSpeed = readFigure(circleSpeed, context) / Math.SQRT2;
    const inward = memory.closing ? axisSpeed : -axisSpeed;
    // There is no room to circle in a side view, so there the creature only edges nearer and away.
    const round = walksOnFloors(context) ? 0 : axisSpeed * memory.circling;
    if (drift(context, x * inward - y * round, y * inward + x * round)) return;
    memory.circling *= -1;
  };

  return {
    priority,
    attack,
    holds: ['move', 'look'],
    if: hasTarget,
    during: attacking,
    update: (context) => {
      // The creature shoots at any target that it can see, however far away that is.
      watchReach(
        context,
        context.memory.seesTarget ? Infinity : readFigure(range, context),
        readFigure(speed, context),
      );
      faceTarget(context);
    },
    parallel: true,
    states: {
      footwork: {
        initial: 'approach',
        states: {
          approach: {
            update: (context) => closeIn(context, speed, readFigure(nearest, context) / 2),
            exit: stopWalking,
            when: { if: seesTarget, for: settle, choose: [{ if: inRange, to: 'circle' }] },
          },
          circle: {
            enter: circle,
            update: circle,
            when: { if: outOfRange, to: 'approach' },
            after: { seconds: 1, do: varyCircling, to: 'circle' },
          },
        },
      },
      weapon: {
        initial: 'lowered',
        states: {
          lowered: { when: { if: seesTarget, since: { left: 'draw', seconds: wait }, to: 'draw' } },
          draw: {
            telegraph: attack,
            when: { if: lostSight, for: patience, to: 'lowered' },
            after: { seconds: draw, if: seesTarget, do: shoot, to: 'lowered' },
          },
        },
      },
    },
  };
}
