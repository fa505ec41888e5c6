import { type Duration, type During, guard, type Hook, readFigure } from 'foekit';
import { distanceBetween } from 'foekit/body';
import { type GoalContext, type GoalFigure, hasTarget, type SharedGoal, seesTarget } from './context.js';
import { drift, goTo, stopWalking } from './travel.js';

/** How a `meleeGoal` chases and hits. */
interface MeleeOptions<C> {
  readonly priority: number;
  readonly speed: GoalFigure;
  readonly damage: GoalFigure<C>;
  /** Between positions. Default 1.4. */
  readonly reach?: GoalFigure;
  /** Seconds from one blow to the next. Default 1. */
  readonly cooldown?: GoalFigure;
  /** Seconds for which it telegraphs each blow, which misses a target that has left its reach. By default it has none. */
  readonly windUp?: GoalFigure;
  /** The attack's name. Default `melee`. */
  readonly attack?: string;
}

/** How a `rangedGoal` moves and shoots. */
interface RangedOptions<C> {
  readonly priority: number;
  /** The attack's name, which its shots take. */
  readonly attack: string;
  /** Looses the shot, at the actor whose id is `memory.target`. */
  readonly shoot: Hook<C>;
  readonly speed: GoalFigure;
  /** It closes in until its target is this near. Default 15. */
  readonly range?: GoalFigure;
  /** Seconds for which its target must be in sight before it stops closing in. Default 1. */
  readonly settle?: GoalFigure;
  /** The speed at which it then circles. Default 1.9. */
  readonly circleSpeed?: GoalFigure;
  /** Nearer than this, it edges away. Default 7.5. */
  readonly nearest?: GoalFigure;
  /** Farther than this, it edges nearer. Default 13. */
  readonly farthest?: GoalFigure;
  /** The chance each second that it changes side, and apart from that, that it changes between nearer and farther. Default 0.3. */
  readonly fickleness?: GoalFigure;
  /** Seconds of wind-up. Default 1. */
  readonly draw?: Duration<C>;
  /** Seconds from a shot to the next draw. Default 2. */
  readonly wait?: GoalFigure<C>;
  /** Seconds out of sight after which it gives up a draw. Default 3. */
  readonly patience?: GoalFigure;
}

const SWING_SECONDS = 0.25;
/** It stops this far inside its reach, so that a step back does not escape it. */
const CROWDING = 0.75;

const attacking: During<GoalContext> = {
  enter: ({ body }) => body.afflict({ name: 'aggressive' }),
  exit: (context) => {
    context.body.cure('aggressive');
    context.body.lookAt();
    stopWalking(context);
  },
};

/** Looks at where the target was last seen. With no target, the goal is over. */
function faceTarget({ body, memory, finish }: GoalContext): void {
  if (memory.lastSeen) body.lookAt(memory.lastSeen);
  else finish();
}

function closeIn(context: GoalContext, speed: GoalFigure, until: number): void {
  const target = context.memory.lastSeen;
  if (!target || isWithin(context, until)) stopWalking(context);
  else goTo(context, target, readFigure(speed, context));
}

function isWithin(context: GoalContext, distance: GoalFigure): boolean {
  const { body, memory } = context;
  return (
    memory.seesTarget &&
    memory.lastSeen !== null &&
    distanceBetween(body, memory.lastSeen) <= readFigure(distance, context)
  );
}

/** Chases its target, or goes to where it last saw it, and hits it. Meanwhile it has the status `aggressive`. */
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
  const opening = windUp === undefined ? 'swing' : 'windUp';
  return {
    priority,
    holds: ['move', 'look'],
    if: hasTarget,
    during: attacking,
    update: (context) => {
      faceTarget(context);
      closeIn(context, speed, readFigure(reach, context) * CROWDING);
    },
    initial: 'chase',
    states: {
      chase: { when: { if: inReach, since: { entered: opening, seconds: cooldown }, to: opening } },
      ...(windUp !== undefined && { windUp: { telegraph: attack, after: { seconds: windUp, to: 'swing' } } }),
      swing: { attack, enter: swing, after: { seconds: SWING_SECONDS, to: 'chase' } },
    },
  };
}

/** Keeps its distance from its target, circles it, and shoots. Meanwhile it has the status `aggressive`. */
export function rangedGoal<C extends GoalContext = GoalContext>(options: RangedOptions<C>): SharedGoal<C> {
  const {
    priority,
    attack,
    shoot,
    speed,
    range = 15,
    settle = 1,
    circleSpeed = 1.9,
    nearest = 7.5,
    farthest = 13,
  } = options;
  const { fickleness = 0.3, draw = 1, wait = 2, patience = 3 } = options;
  const inRange = guard<GoalContext>('in range', (context) => isWithin(context, range));
  const outOfRange = guard<GoalContext>('out of range or sight', (context) => !isWithin(context, range));
  const lostSight = guard<GoalContext>('lost sight', ({ memory }) => !memory.seesTarget);

  const waver = (context: GoalContext): void => {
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
    const each = readFigure(circleSpeed, context) / Math.SQRT2;
    const inward = memory.closing ? each : -each;
    drift(context, x * inward - y * each * memory.circling, y * inward + x * each * memory.circling);
  };

  return {
    priority,
    attack,
    holds: ['move', 'look'],
    if: hasTarget,
    during: attacking,
    update: faceTarget,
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
            after: { seconds: 1, do: waver, to: 'circle' },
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
