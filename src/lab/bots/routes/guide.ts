// Leads a bot through a side-view level that has slopes, ladders, hazards or moving platforms. It plans a route on the
// graph that enemies use, says which controls follow that route, and measures how much of it is left.
import { distanceBetween } from '../../../body/index.js';
import type { Input, LiveGame } from '../../../game/internal.js';
import type { Level, Point } from '../../../level/index.js';
import { hasHazards, platformTracksOf } from '../../../level/internal.js';
import { goalOf, jumperStats, type Leap, middleOf, platformGraphFor, type Track } from '../../../nav/internal.js';
import { gravityOf, type HeroAbilities } from '../../abilities.js';
import { scaledTicks } from '../../game-queries.js';
import { isInHazard } from '../../surfaces.js';
import { type Buttons, LADDER_REACH, type Landing, MoveFinder, type Pose } from './moves.js';
import { distanceAlong, type Leg, type Route, RoutePlanner } from './route.js';

/** Routes are compared for only this many of the nearest destinations. */
const MAX_DESTINATIONS = 3;
/** In tiles. A destination that cannot be reached is planned for again when it has moved about this far. */
const REPLAN_DISTANCE = 3;
/** In tiles. A place that is off the route counts as this much farther than the place from which the hero left it. */
const OFF_ROUTE_PENALTY = 2;
/** In tiles. The hero begins to try a leap when he is this near to its take-off. */
const TAKE_OFF_RANGE = 0.2;
/** In ticks at 60 a second. A hero who holds a direction at a ladder for this long, and does not move, cannot climb. */
const CLIMB_PATIENCE = 90;
/** In tiles. A destination is taken to be a body of this width, so it may overhang its floor or stand on a platform. */
const DESTINATION_WIDTH = 0.8;
/** In seconds. The hero waits this long for a leap to become possible, beyond two rounds of any platform that it depends on. */
const LEAP_PATIENCE = { usual: 1, betweenPlatforms: 60 } as const;
const STAND: Buttons = { across: 0 };

export class Guide {
  private readonly planners = new Map<boolean, RoutePlanner>();
  private route: Route | undefined;
  /** What the route was planned for: the track of each destination, or else roughly where it is. */
  private plannedFor: readonly (Track | string)[] = [];
  /** The index of the destination that the route leads to. */
  private chosen = 0;
  /** Whether the only way to a destination leads through a hazard, which the hero has not come to yet. */
  private isHeadingIntoHazard = false;
  private origin: Point = { x: 0, y: 0 };
  private distanceAtOrigin = 0;
  private isRunningUp = false;
  /** The leap that the hero is waiting to make, the last tick on which he tried it, and on how many he has. */
  private wait: { readonly leap: Leap; readonly tick: number; readonly ticks: number } | undefined;
  private climbSpeed: number;
  private vainClimb = { y: Number.NaN, tick: 0, ticks: 0 };

  constructor(readonly abilities: HeroAbilities) {
    this.climbSpeed = abilities.climb?.speed ?? 0;
  }

  /** Sets the destinations. The route is planned again if the hero has left it, or a destination has changed its track. */
  aim(game: LiveGame, destinations: readonly Point[]): void {
    const { hero } = game;
    const time = game.level?.time ?? 0;
    const targets = (destinations.length > 0 ? destinations : [hero])
      .toSorted((a, b) => distanceBetween(hero, a) - distanceBetween(hero, b))
      .slice(0, MAX_DESTINATIONS)
      .sort((a, b) => destinations.indexOf(a) - destinations.indexOf(b))
      .map(({ x, y }) => ({ x, y, width: DESTINATION_WIDTH }));
    const { graph } = this.plannerFor(game, true).finder;
    const pose = this.poseOf(game);
    const wanted = targets.map((target) => {
      const { spot, x, y } = goalOf(graph, target, time);
      return (this.route?.isComplete && spot?.track) || [x, y].map((n) => Math.round(n / REPLAN_DISTANCE)).join();
    });
    const isSame = wanted.length === this.plannedFor.length && wanted.every((each, i) => each === this.plannedFor[i]);
    if (isInHazard(game)) this.isHeadingIntoHazard = false;
    if ((pose.onFloor || pose.climbing) && !(isSame && this.isRouteUsable(game)) && this.plan(game, targets))
      this.plannedFor = wanted;

    const { route } = this;
    if (!route) return;
    const last = route.legs[route.legs.length - 1];
    const goal = goalOf(route.finder.graph, targets[this.chosen] ?? targets[0], time);
    if (goal.spot?.track === last.track) last.exit = goal;
    const index = this.legAt(pose, time);
    if (index < 0) return;
    this.origin = pose;
    this.distanceAtOrigin = distanceAlong(route, index, pose, time);
  }

  private isRouteUsable(game: LiveGame): boolean {
    const { route } = this;
    const [pose, time] = [this.poseOf(game), game.level?.time ?? 0];
    if (!route || this.legAt(pose, time) < 0) return false;
    if (!route.isComplete && route.legs.length > 1 && this.isOnLastLeg(game)) return false;
    if (route.finder.graph.stats.avoidsHazards || this.isHeadingIntoHazard) return true;
    // Once the hero is out of a hazard, he looks for a way round the next.
    return this.plannerFor(game, true).finder.tracksAt(pose, time).length === 0;
  }

  /**
   * Plans the quickest route to any of some targets, and returns false if the hero is on no track. The route enters a
   * hazard only if he is in one already, or has come as near to the targets as he safely can.
   */
  private plan(game: LiveGame, targets: readonly Point[]): boolean {
    const [pose, time] = [this.poseOf(game), game.level?.time ?? 0];
    const planWith = (avoidsHazards: boolean): Route[] => {
      const planner = this.plannerFor(game, avoidsHazards);
      const [first] = planner.finder.tracksAt(pose, time);
      return first ? targets.map((to) => planner.plan(first, pose, goalOf(planner.finder.graph, to, time), time)) : [];
    };
    let routes = planWith(true);
    this.isHeadingIntoHazard = false;
    if (hasHazards(game.level as Level) && routes.every(({ isComplete, legs }) => !isComplete && legs.length === 1)) {
      const { graph } = this.plannerFor(game, true).finder;
      const through = planWith(false);
      this.isHeadingIntoHazard =
        routes.length > 0 && through.some(({ isComplete }, i) => isComplete && goalOf(graph, targets[i], time).spot);
      if (routes.length === 0 || this.isHeadingIntoHazard) routes = through;
    }
    if (routes.length === 0) return false;
    const rank = ({ isComplete, cost }: Route): number => (isComplete ? cost : Infinity);
    this.route = routes.reduce((best, each) => (rank(each) < rank(best) ? each : best));
    this.chosen = routes.indexOf(this.route);
    return true;
  }

  /** Whether the hero has no track left to change to, and so need only walk or climb. */
  isOnLastLeg(game: LiveGame): boolean {
    return this.route?.legs.length === this.legAt(this.poseOf(game), game.level?.time ?? 0) + 1;
  }

  /** Whether a route reaches a destination, and the hero has yet to come to its last track. */
  isUnderway(game: LiveGame): boolean {
    return this.route?.isComplete === true && !this.isOnLastLeg(game);
  }

  /** Whether the hero is in the air, or the last controls were those of a run-up. */
  isLeaping(game: LiveGame): boolean {
    const { onFloor, climbing } = this.poseOf(game);
    return this.isRunningUp || !(onFloor || climbing);
  }

  /** How far a hero who is not in the air has left to go, in the tiles that he could run in that time. */
  distanceOf(game: LiveGame): number {
    const [pose, time] = [this.poseOf(game), game.level?.time ?? 0];
    const index = this.legAt(pose, time);
    if (this.route && index >= 0) return distanceAlong(this.route, index, pose, time);
    return this.distanceAtOrigin + OFF_ROUTE_PENALTY + distanceBetween(this.origin, pose);
  }

  /** The controls to hold on the next tick, to follow the route. `held` is the input of the last tick. */
  controls(game: LiveGame, held: Input): string[] {
    const { directions, jump, climb: climbing, drop } = this.abilities;
    const pose = this.poseOf(game);
    const isSupported = pose.onFloor || pose.climbing;
    const { across, climb = 0, press } = this.route ? this.buttonsFor(game, this.route, pose) : STAND;
    // A jump needs a fresh press, and is held while the hero rises, in case letting go would cut it short.
    const wasJumping = jump.held.some((control) => held[control]);
    const jumps = isSupported ? press !== undefined : wasJumping && pose.vy < 0;
    if (climbing?.isGuessed) this.checkClimbing(game, climb);
    if (press && wasJumping) return [];
    return [
      ...(across === 0 ? [] : [across < 0 ? directions.left : directions.right]),
      ...(climb === 0 ? [] : [climb < 0 ? climbing?.up : climbing?.down]),
      ...(jumps ? jump.held : []),
      ...(press === 'drop' ? [drop] : []),
    ].filter((control) => control !== undefined);
  }

  private buttonsFor(game: LiveGame, route: Route, pose: Pose): Buttons {
    const time = game.level?.time ?? 0;
    const { finder, legs } = route;
    const wasRunningUp = this.isRunningUp;
    this.isRunningUp = false;
    if (!pose.onFloor && !pose.climbing) return this.steerInAir(route, pose, time);
    const index = this.legAt(pose, time);
    // The hero may stand on something that is no part of the level, such as a crate.
    if (index < 0) return { across: finder.toward(pose.x, legs[legs.length - 1].exit.x) };
    const [{ track, exit, leap }, next] = [legs[index], legs[index + 1]];
    const x = track.type === 'ride' && (leap || !route.isComplete) ? middleOf(track.platform, time).x : exit.x;
    const approach: Buttons =
      track.type === 'ladder'
        ? { across: 0, climb: finder.towardHeight(pose.y, exit.y) }
        : { across: finder.toward(pose.x, x) };
    if (!leap) return approach;
    if (leap.type === 'walk') return { across: Math.sign(leap.to.x - leap.from.x) };
    if (leap.type === 'climb') {
      if (track.type === 'ladder') return approach.climb ? approach : { across: finder.toward(pose.x, next.exit.x) };
      const isAtLadder = Math.abs(pose.x - leap.to.x) < LADDER_REACH;
      return isAtLadder
        ? { across: 0, climb: next.exit.y < pose.y ? -1 : 1 }
        : { across: Math.sign(leap.to.x - pose.x) };
    }
    const isPastTakeOff =
      (pose.x - exit.x) * (leap.from.x - exit.x || leap.to.x - exit.x) > 0 && Math.abs(pose.x - exit.x) < 1.5;
    const isReady =
      wasRunningUp ||
      track.type === 'ride' ||
      (track.type === 'ladder' ? !approach.climb : Math.abs(pose.x - exit.x) < TAKE_OFF_RANGE || isPastTakeOff);
    const mayWork = isReady && finder.isInRange(pose, next.track, time);
    const jumpsFirst = leap.type === 'jump' && leap.at === undefined;
    const move = mayWork ? finder.findMove(pose, { track: next.track, x: next.entry.x }, time, jumpsFirst) : undefined;
    this.isRunningUp = move !== undefined;
    if (move) this.wait = undefined;
    else if (isReady) this.countWait(game, route, index);
    return move ?? approach;
  }

  /** Counts a tick on which the hero was ready for a leap and found no move for it. After too many, he gives the leap up. */
  private countWait({ tick, level, definition }: LiveGame, { finder, legs }: Route, index: number): void {
    const [{ track, leap }, next] = [legs[index], legs[index + 1]];
    const wait = this.wait?.leap === leap ? this.wait : undefined;
    if (!leap || (wait && tick <= wait.tick)) return;
    this.wait = { leap, tick, ticks: (wait?.ticks ?? 0) + 1 };
    const round = leap.at === undefined ? 0 : Math.max(...platformTracksOf(level as Level).map(({ period }) => period));
    const isTransfer = track.type === 'ride' && next.track.type === 'ride';
    const patience = 2 * round + (isTransfer ? LEAP_PATIENCE.betweenPlatforms : LEAP_PATIENCE.usual);
    if (this.wait.ticks < patience * definition.ticksPerSecond) return;
    this.planners.get(finder.graph.stats.avoidsHazards)?.forbid(track, leap, next.track);
    this.wait = undefined;
    this.plannedFor = [];
  }

  /** Steers for the latest leg on which the hero can still land. If there is none, he makes for the nearest safe floor. */
  private steerInAir({ finder, legs }: Route, pose: Pose, time: number): Buttons {
    const landingsOn = ({ track, entry, exit }: Leg): Landing[] =>
      track.type === 'ledge' ? [exit, entry].map(({ x }) => ({ track, x })) : [{ track, x: entry.x }];
    for (const landing of legs.toReversed().flatMap(landingsOn)) {
      const buttons = finder.isInRange(pose, landing.track, time) && finder.findMove(pose, landing, time);
      if (buttons) return buttons;
    }
    const spots = finder.graph
      .spotsInReach(pose, -pose.vy)
      .sort((a, b) => Math.abs(a.x - pose.x) - Math.abs(b.x - pose.x));
    for (const spot of spots.filter((each, i) => spots.findIndex(({ track }) => track === each.track) === i)) {
      const buttons = finder.findMove(pose, spot, time);
      if (buttons) return buttons;
    }
    return { across: finder.toward(pose.x, this.origin.x) };
  }

  /** The index of the latest leg that the hero is on, or -1. */
  private legAt(pose: Pose, time: number): number {
    const tracks = this.route?.finder.tracksAt(pose, time) ?? [];
    return this.route?.legs.findLastIndex(({ track }) => tracks.includes(track)) ?? -1;
  }

  /** A user's game does not say whether its hero climbs, so there he is taken to if he moves slowly along a ladder. */
  private poseOf({ hero, staging }: LiveGame): Pose {
    const { x, y, vy, onFloor, climbing = false } = hero;
    const graph = this.planners.get(true)?.finder.graph;
    if (staging || !graph) return { x, y, vy, onFloor, climbing };
    const isOnLedge = vy >= 0 && graph.ledges.at(hero) !== undefined;
    const isOnLadder = !isOnLedge && Math.abs(vy) <= this.climbSpeed * 1.5 && graph.ladders.at(hero) !== undefined;
    return { x, y, vy, onFloor: isOnLedge || (onFloor && !isOnLadder), climbing: isOnLadder };
  }

  /** Gives ladders up if the controls that were guessed to climb them do nothing. */
  private checkClimbing(game: LiveGame, direction: number): void {
    const { tick, hero } = game;
    const { y, tick: last, ticks } = this.vainClimb;
    if (direction === 0 || tick === last) return;
    this.vainClimb = { y: hero.y, tick, ticks: hero.y === y ? ticks + 1 : 0 };
    if (ticks > scaledTicks(game, CLIMB_PATIENCE)) this.climbSpeed = 0;
  }

  private plannerFor({ level, hero, definition }: LiveGame, avoidsHazards: boolean): RoutePlanner {
    const { runSpeed, jump, drop } = this.abilities;
    const gravity = Math.min(Math.max(gravityOf(this.abilities), 1), 10_000);
    const jumper = {
      speed: Math.min(Math.max(runSpeed, 0.1), 1000),
      jumpSpeed: jump.held.length > 0 ? Math.min(Math.sqrt(2 * gravity * jump.height), 1000) : 0,
      gravity,
      dropsThrough: drop !== undefined,
      climbSpeed: Math.min(this.climbSpeed, 1000),
      avoidsHazards,
    };
    const size = { width: Math.max(hero.width, 0.01), height: Math.max(hero.height, 0.01) };
    const graph = platformGraphFor(level as Level, jumperStats(jumper, size, 'bot'));
    const known = this.planners.get(avoidsHazards);
    if (known?.finder.graph === graph) return known;
    const planner = new RoutePlanner(new MoveFinder(graph, level as Level, 1 / definition.ticksPerSecond));
    this.planners.set(avoidsHazards, planner);
    if (known) this.route = undefined;
    return planner;
  }
}
