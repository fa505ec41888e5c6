// Decides where a bot wants to go, and measures how far the hero is from there.
import { distanceBetween, isNear } from '../../body/index.js';
import type { LiveGame, LiveGameActor } from '../../game/internal.js';
import { castRay, type Level, type Point } from '../../level/index.js';
import { hasHazards } from '../../level/internal.js';
import { type Agent, type DistanceField, distanceField } from '../../nav/index.js';
import { HAZARD_COST } from '../../nav/internal.js';
import type { HeroAbilities } from '../abilities.js';
import { enemiesIn, targetsOn } from '../game-queries.js';
import { hasSurfaces } from '../surfaces.js';
import { PlatformDistances } from './platform-distances.js';
import { Guide } from './routes/guide.js';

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
/** Each tile of hazard that the hero cannot go round counts as this many tiles of his way. */
const HAZARD_TILES = 50;

/** The hero keeps out of the hazards that hurt him, and walks through those that hurt only his enemies. */
function agentFor({ terrains = [] }: Level, { width, team }: LiveGameActor): Agent {
  const harmless = terrains.filter(({ damage, hurts = team }) => damage && hurts !== team);
  return harmless.length > 0 ? { width, costs: Object.fromEntries(harmless.map(({ name }) => [name, 1])) } : { width };
}

/**
 * Measures how far the hero has to travel to the nearest destination: round walls in a top-down game, and by jumps in
 * side view. In a game that gives no tiles, it measures a straight line.
 */
export class DistanceMap {
  /** In a side view with slopes, ladders, hazards or moving platforms, this does the measuring. */
  guide: Guide | undefined;
  private level: Level | undefined;
  private revision: number | undefined;
  private isTopDown = false;
  private field: DistanceField | undefined;
  private platforms: PlatformDistances | undefined;
  private destinations: readonly Point[] = [];

  constructor(private readonly abilities: HeroAbilities) {}

  /** Sets the destinations. The map is rebuilt if the level or the perspective has changed. */
  aim(game: LiveGame, destinations: readonly Point[]): this {
    const { level, perspective, hero } = game;
    this.guide = hasSurfaces(game) ? (this.guide ?? new Guide(this.abilities)) : undefined;
    if (this.guide) {
      this.guide.aim(game, destinations);
      return this;
    }
    const isTopDown = perspective === 'top-down';
    if (level !== this.level || level?.revision !== this.revision || isTopDown !== this.isTopDown) {
      this.field = level && isTopDown ? distanceField(level, [], agentFor(level, hero)) : undefined;
      this.platforms = level && !isTopDown ? new PlatformDistances(level, hero.height, this.abilities) : undefined;
    }
    Object.assign(this, { level, revision: level?.revision, isTopDown, destinations });
    (this.field ?? this.platforms)?.aim(destinations);
    return this;
  }

  /** Whether a careless move may end in a pit or in a hazard. */
  get hasPits(): boolean {
    return (
      this.guide !== undefined || (this.platforms?.hasPits ?? (this.level !== undefined && hasHazards(this.level)))
    );
  }

  /** The next point to head for. It is undefined in side view, and at the destination. */
  nextFrom(point: Point): Point | undefined {
    return this.field?.nextFrom(point);
  }

  distanceOfHero(game: LiveGame): number {
    return this.guide?.distanceOf(game) ?? this.distanceFrom(game.hero);
  }

  private distanceFrom(point: Point): number {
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
    // A hazard's huge cost is scaled down, or getting past one would outweigh everything else in a plan.
    if (route >= HAZARD_COST && route < Infinity && hasHazards(this.level))
      return (route % HAZARD_COST) + Math.floor(route / HAZARD_COST) * HAZARD_TILES;
    return route < Infinity ? route : UNREACHABLE_PENALTY + straight;
  }
}
