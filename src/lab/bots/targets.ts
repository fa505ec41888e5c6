import { isNear } from '../../body/index.js';
import type { LiveGame, LiveGameActor } from '../../game/internal.js';
import type { Point } from '../../level/index.js';

/** The living creatures that a player would go for: the team `foe`, or where there is none, any but his own. */
export function targetsIn({ actors, hero }: LiveGame): LiveGameActor[] {
  const others = actors.filter(({ projectile, team, health }) => !projectile && team !== hero.team && health > 0);
  const foes = others.filter(({ team }) => team === 'foe');
  return foes.length > 0 ? foes : others;
}

/** What a player would be about. */
export interface Objective {
  /** He heads for the nearest. */
  readonly destinations: readonly Point[];
  /** Whether the scene sends him to a place, and not to an enemy. Those that he meets are then only in the way. */
  readonly isTravelling: boolean;
}

/** A waypoint this near to an enemy is that enemy. */
const SAME_PLACE = 0.01;

export function objectiveOf(game: LiveGame): Objective {
  const waypoint = game.waypoint();
  const targets = targetsIn(game);
  return {
    destinations: (waypoint ? [waypoint] : targets).map(({ x, y }) => ({ x, y })),
    isTravelling: !!waypoint && !targets.some((target) => isNear(target, waypoint, SAME_PLACE)),
  };
}
