import { distanceBetween, isNear } from '../../body/index.js';
import type { LiveGame, LiveGameActor } from '../../game/internal.js';
import { castRay, type Level, type Point } from '../../level/index.js';
import { type DistanceField, distanceField } from '../../nav/index.js';
import type { HeroAbilities } from '../abilities.js';
import { enemiesIn } from '../game-queries.js';
import { PlatformDistances } from './platform-distances.js';

/** The living creatures that a player would go for: the team `foe`, or where there is none, any but his own. */
export function targetsIn(game: LiveGame): LiveGameActor[] {
  const others = enemiesIn(game);
  const foes = others.filter(({ team }) => team === 'foe');
  return foes.length > 0 ? foes : others;
}

/** What a player would be about. */
interface Objective {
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

/** What is added where there is no way, so that any place with one is better. */
const UNREACHABLE_PENALTY = 100;
/** This near, a straight line tells more than tiles do. */
const STRAIGHT_LINE_RANGE = 2;

/**
 * How far the hero has to go to the nearest of some places: round walls from above, and by jumps from the side.
 * In a game that gives no tiles, it is a straight line.
 */
export class DistanceMap {
  private level: Level | undefined;
  private revision: number | undefined;
  private isTopDown = false;
  private field: DistanceField | undefined;
  private platforms: PlatformDistances | undefined;
  private destinations: readonly Point[] = [];

  constructor(private readonly abilities: HeroAbilities) {}

  aim({ level, perspective, hero }: LiveGame, destinations: readonly Point[]): this {
    const isTopDown = perspective === 'top-down';
    if (level !== this.level || level?.revision !== this.revision || isTopDown !== this.isTopDown) {
      this.field = level && isTopDown ? distanceField(level, [], { width: hero.width }) : undefined;
      this.platforms = level && !isTopDown ? new PlatformDistances(level, hero.height, this.abilities) : undefined;
    }
    Object.assign(this, { level, revision: level?.revision, isTopDown, destinations });
    (this.field ?? this.platforms)?.aim(destinations);
    return this;
  }

  get hasPits(): boolean {
    return this.platforms?.hasPits ?? false;
  }

  /** From above only: the next point to head for, unless he is there. */
  nextFrom(point: Point): Point | undefined {
    return this.field?.nextFrom(point);
  }

  distanceFrom(point: Point): number {
    if (this.destinations.length === 0) return this.platforms?.isOverPit(point) ? UNREACHABLE_PENALTY : 0;
    const nearest = this.destinations.reduce((best, each) =>
      distanceBetween(point, each) < distanceBetween(point, best) ? each : best,
    );
    const straight = distanceBetween(point, nearest);
    if (!this.level) return straight;
    if (this.isTopDown && straight < STRAIGHT_LINE_RANGE && castRay(this.level, point, nearest) === 1) return straight;
    const next = this.nextFrom(point) ?? point;
    const route =
      this.platforms?.distanceFrom(point) ??
      (this.field as DistanceField).distanceAt(next) + distanceBetween(point, next);
    return route < Infinity ? route : UNREACHABLE_PENALTY + straight;
  }
}
