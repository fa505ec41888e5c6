// Decides where a bot wants to go, and measures how far the hero is from there.
import { distanceBetween, isNear } from '../../body/index.js';
import type { LiveGame, LiveGameActor } from '../../game/internal.js';
import { castRay, type Level, type Point } from '../../level/index.js';
import { type DistanceField, distanceField } from '../../nav/index.js';
import type { HeroAbilities } from '../abilities.js';
import { enemiesIn, targetsOn } from '../game-queries.js';
import { PlatformDistances } from './platform-distances.js';

/**
 * The creatures that a player would attack: the living members of the team `foe`, or if there are none, every enemy.
 */
export function targetsIn(game: LiveGame): LiveGameActor[] {
  const others = enemiesIn(game);
  const foes = others.filter(({ team }) => team === 'foe');
  return foes.length > 0 ? foes : others;
}

/** Where a player would be heading. */
interface Objective {
  /** The hero heads for the nearest of these. */
  readonly destinations: readonly Point[];
  /** Whether the game sends the hero to a place rather than to an enemy. Enemies are then only obstacles. */
  readonly isTravelling: boolean;
}

/** A waypoint within this many tiles of an enemy stands for that enemy. */
const SAME_PLACE = 0.01;

export function objectiveOf(game: LiveGame): Objective {
  const waypoint = game.waypoint();
  const targets = targetsIn(game);
  const places = waypoint ? [waypoint] : targets.flatMap((target) => (target.owner ? [] : targetsOn(game, target)));
  return {
    destinations: places.map(({ x, y }) => ({ x, y })),
    isTravelling: !!waypoint && !targets.some((target) => isNear(target, waypoint, SAME_PLACE)),
  };
}

/** Is added to the distance from a place that has no path, so that any place with a path scores better. */
const UNREACHABLE_PENALTY = 100;
/** Within this many tiles, a straight line is a better measure than the tile grid. */
const STRAIGHT_LINE_RANGE = 2;

/**
 * Measures how far the hero has to travel to the nearest destination: round walls in a top-down game, and by jumps in
 * side view. In a game that gives no tiles, it measures a straight line.
 */
export class DistanceMap {
  private level: Level | undefined;
  private revision: number | undefined;
  private isTopDown = false;
  private field: DistanceField | undefined;
  private platforms: PlatformDistances | undefined;
  private destinations: readonly Point[] = [];

  constructor(private readonly abilities: HeroAbilities) {}

  /** Sets the destinations. The map is rebuilt if the level or the perspective has changed. */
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

  /** The next point to head for. It is undefined in side view, and at the destination. */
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
