import { cos, type Duration, guard, sin } from 'foekit';
import type { Actor } from 'foekit/world';
import { type Accepts, type GoalContext, type GoalFigure, nearestInSight, type SharedGoal } from './context.js';

/** When a `lookGoal` looks, and at whom. */
interface LookOptions<C> {
  readonly priority: number;
  /** At each rethink. Default 0.02. */
  readonly chance?: GoalFigure;
  /** How long it looks. */
  readonly seconds: Duration<C>;
  /** Whom to look at, if visible within `range` (8). Without it, it stands and looks any way. */
  readonly accepts?: Accepts;
  readonly range?: GoalFigure;
}

/** Now and then, looks at someone, or about it. */
export function lookGoal<C extends GoalContext = GoalContext>({
  priority,
  chance = 0.02,
  seconds,
  accepts,
  range = 8,
}: LookOptions<C>): SharedGoal<C> {
  const common: SharedGoal<C> = {
    priority,
    chance,
    at: { seconds, do: ({ finish }) => finish() },
    exit: ({ body }) => body.lookAt(),
  };
  if (!accepts) {
    const turn = ({ body, random }: GoalContext): void => {
      const angle = random.between(0, 2 * Math.PI);
      body.lookAt({ x: body.x + cos(angle), y: body.y + sin(angle) });
    };
    return { ...common, holds: ['move', 'look'], enter: turn };
  }
  const find = (context: GoalContext): Actor | undefined => nearestInSight(context, range, accepts);
  return {
    ...common,
    holds: ['look'],
    if: guard('sees someone', (context) => find(context) !== undefined),
    update: (context) => context.body.lookAt(find(context)),
  };
}
