// Travelling in a top-down view: planning a path to a target, and following it tick by tick, and getting past the
// bodies that block it.

import { hypot, inArgument, mix, RandomStream } from '../core/index.js';
import { castRay, type Level, type Point } from '../level/index.js';
import { blockGridOf, directionToMakeWay, isStill, MAKE_WAY_GAP } from '../level/internal.js';
import {
  avoiding,
  findDoorAhead,
  findPlaceAside,
  findWayRound,
  gapTo,
  isTouching,
  stepBack,
  type Walk,
} from './detours.js';
import { CORNER_CLEARANCE, ignoringTerrain } from './grid.js';
import { findApproach, findPath, isWayClear, pathLength } from './path.js';
import {
  type Blocker,
  type InformedTraveller,
  isStalled,
  type Progress,
  TOUCHING_GAP,
  updatedProgress,
} from './progress.js';
import { type TravelOptions, type Trip, withChanges } from './trip.js';

/** What following a path asks of a body that is seen from above. */
interface Walker extends Point {
  /** Sets the body's velocity, in tiles a second. */
  move(vx: number, vy: number): void;
}

const ARRIVAL_DISTANCE = 1e-6;

/**
 * Sets a body's velocity for one tick along a list of points, and returns the points that are still ahead. It returns
 * the same list until a point is reached, so the list can be kept in a brain's memory. When no points are left, it
 * stops the body.
 */
export function followPath(body: Walker, points: readonly Point[], speed: number, dt: number): readonly Point[] {
  let reached = 0;
  while (reached < points.length && hypot(points[reached].x - body.x, points[reached].y - body.y) < ARRIVAL_DISTANCE)
    reached++;
  if (reached === points.length) body.move(0, 0);
  else {
    const dx = points[reached].x - body.x;
    const dy = points[reached].y - body.y;
    // The body lands exactly on each point, because turning early would catch the corner that the point leads round.
    const rate = Math.min(speed / hypot(dx, dy), 1 / dt);
    body.move(dx * rate, dy * rate);
  }
  return reached === 0 ? points : points.slice(reached);
}

/** A top-down trip. It is kept in a brain's memory, so its keys are stored in saves. */
interface TopDownTrip extends Trip {
  /** The points that are still to be reached. */
  readonly points: readonly Point[];
  /** Where the target was when the route was planned. */
  readonly aim: Point;
  /** The route's last point. */
  readonly end: Point;
  /** While the body is stranded, the seconds until the next search. */
  readonly retry: number;
  readonly progress?: Progress;
  /** Whether the body was stopped so near to its target that it counts as there. */
  readonly isNearEnough?: boolean;
  readonly jam?: Jam;
  /** The points that the body walks to before it goes on with `points`. */
  readonly detour?: readonly Point[];
  /** The seconds for which the body stands, after any detour. */
  readonly wait?: number;
  /** The blockers that the route was planned round. */
  readonly avoids?: readonly Blocker[];
}

/** The place at which a body was first blocked, kept until the body has got past it. */
interface Jam extends Point {
  /** The length of the route from that place to the target. */
  readonly remaining: number;
  /** How long ago the body was first blocked. */
  readonly seconds: number;
  /** Where the body supposes that blockers are, from having walked into them. The latest comes first. */
  readonly guesses: readonly Blocker[];
  /** The ids of the creatures that the body has seen in the door ahead. Each new one shows that the queue is moving. */
  readonly seenInDoor?: readonly number[];
  /** What `seconds` was when the queue last moved. */
  readonly movedAt?: number;
}

/** The checked arguments of one call to `travel`. */
interface Journey extends Walk {
  readonly body: InformedTraveller;
  readonly target: Point;
  readonly speed: number;
  readonly limit: number | undefined;
  readonly dt: number;
}

const RETRY_SECONDS = 0.5;
/**
 * The seconds in a jam after which a body looks for another route, gives up on bodies that stand still, and gives up on
 * bodies that are moving.
 */
const PATIENCE = { route: 1, still: 3, moving: 10 } as const;
/** A fast body makes way from as far as it walks in this many ticks, so that one step back does not end it. */
const MAKE_WAY_TICKS = 2.2;
/**
 * A body may refuse to make way once it has been stuck for `afterSeconds`, and for as long as it needs to walk
 * `afterTiles`. It then has this `chance` of refusing in each spell of `seconds`.
 */
const INSISTING = { afterSeconds: 2, afterTiles: 8, seconds: 0.5, chance: 0.15 } as const;
/** A jam is over once the body is this many tiles nearer to its target than the jam was. */
const PAST_JAM = 1;
/** Within this many tiles of a target that another body stands on, a blocked body waits and does not make way. */
const NEAR_TARGET = 2;
/** A target that has moved more than this many tiles since the last plan counts as a new target. */
const NEW_TARGET = 3;
/** How far away, in tiles, a body takes account of the creatures that block it. */
const BLOCKER_RANGE = 24;
const MAX_KNOWN_BLOCKERS = 32;
/** The most seconds for which a body stands aside. */
const MAX_WAIT = 3;
/** How often a body in a jam looks at the door ahead. */
const QUEUE_CHECK_SECONDS = 0.25;
const MAX_SEEN_IN_DOOR = 64;
const MAX_GUESSES = 10;
const MIN_GUESS_WIDTH = 0.8;

export function isTopDownTrip(trip: Trip): trip is TopDownTrip {
  const { points, aim, end, retry } = trip as TopDownTrip;
  return Array.isArray(points) && Boolean(aim && end) && typeof retry === 'number';
}

export function travelTopDown(
  level: Level,
  body: InformedTraveller,
  old: TopDownTrip | undefined,
  target: Point,
  options: TravelOptions,
  dt: number,
): TopDownTrip {
  const speed = inArgument.number(options.speed, 'travel › speed', { min: 0 });
  // Paths are planned for a square, so a body whose footprint is longer than it is wide is given room for its length.
  const side = body.depth === undefined ? body.width : Math.max(body.width ?? 0, body.depth);
  const width = inArgument.number(options.width ?? side, 'travel › width', { min: 0, max: 64 });
  const { diagonal = true, costs, costAt, limit } = options;
  const size =
    options.width === undefined && body.depth !== undefined ? { width: body.width ?? 0, depth: body.depth } : { width };
  const journey = { level, body, target, speed, limit, dt, size, agent: { width, diagonal, costs, costAt } };
  const trip = old && (old.detour || old.wait || isStillValid(journey, old)) ? old : planTrip(journey, old);
  if (dt === 0) return trip;
  const next =
    makeWay(journey, trip) ??
    (trip.detour || trip.wait ? followDetour(journey, trip) : followRoute(journey, trip, trip === old));
  return reportJam(journey, next);
}

/** At a door or in a corridor, moves a body out of the way of the blockers that go first, if there are any. */
function makeWay(journey: Journey, trip: TopDownTrip): TopDownTrip | undefined {
  const { level, body, target, speed, dt, agent, size } = journey;
  const { width } = agent;
  if (trip.points.length === 0 || !body.blockersWithin) return undefined;
  const gap = Math.max(MAKE_WAY_GAP, MAKE_WAY_TICKS * speed * dt);
  const near = body.blockersWithin(2 * width + 1).filter((each) => each !== target && gapTo(each, body, size) < gap);
  const [to] = trip.points;
  const isAhead = ({ x, y }: Point): boolean => (to.x - body.x) * (x - body.x) + (to.y - body.y) * (y - body.y) > 0;
  // A body that is walking away from them all makes room by walking on.
  if (!near.some(isAhead) || (trip.jam && insists(trip.jam, speed))) return undefined;
  const away = directionToMakeWay(level, { x: body.x, y: body.y, width }, near);
  const next = away && { x: body.x + away.x * speed * dt, y: body.y + away.y * speed * dt };
  if (!next || !isWayClear(level, body, next, { ...agent, width: 0 })) return undefined;
  body.move(away.x * speed, away.y * speed);
  const jam = trip.jam ?? startJam(body, trip.points);
  return withChanges(trip, {
    status: 'underway',
    link: 'walk',
    jam,
    detour: undefined,
    wait: undefined,
    progress: undefined,
  });
}

/**
 * Whether a body refuses to make way for the moment. Where corridors meet, two bodies can each make way for the other
 * for ever, so a body that has been stuck for a while sometimes presses on.
 */
function insists(jam: Jam, speed: number): boolean {
  if (secondsStuck(jam) < Math.max(INSISTING.afterSeconds, INSISTING.afterTiles / speed)) return false;
  const spell = Math.floor(jam.seconds / INSISTING.seconds);
  return randomAt(jam, spell).chance(INSISTING.chance);
}

/** Returns random numbers that depend only on a place and a count, so that a trip need not store a stream. */
function randomAt({ x, y }: Point, count: number): RandomStream {
  return new RandomStream(mix(mix(x * 1e4) + y * 1e4) + count);
}

function startJam({ x, y }: Point, route: readonly Point[]): Jam {
  return { x, y, remaining: pathLength([{ x, y }, ...route]), seconds: 0, guesses: [] };
}

function followRoute(journey: Journey, old: TopDownTrip, isOldPlan: boolean): TopDownTrip {
  const { body, target, speed, dt } = journey;
  // A route ends in the middle of the target's tile, but the target may be anywhere in that tile, and may move.
  const isOnLastLeg = old.path === 'complete' && old.points.length <= 1 && isOpen(journey, target);
  let route = isOnLastLeg ? endingAt(old.points, target) : old.status === 'arrived' ? [old.end] : old.points;

  const progress = updatedProgress(body, old.progress, speed, dt);
  const isStopped = old.isNearEnough || isStalled(progress);
  const isNearEnough = isStopped && route.length > 0 && (isAt(body, route[0]) || touchesTarget(journey, old));
  if (isNearEnough) route = isAt(body, route[0]) ? route.slice(1) : [];
  else if (isStalled(progress) && route.length > 0) return getPast(journey, old, route);

  const ahead = followPath(body, route, speed, dt);
  const points = ahead.length === 0 && old.points.length === 0 ? old.points : ahead;
  const isPastJam = old.jam && pathLength([body, ...points]) < old.jam.remaining - PAST_JAM;
  const trip = withChanges(old, {
    points,
    progress: points.length === 0 || isNearEnough ? undefined : progress,
    isNearEnough: (isNearEnough && points.length === 0) || undefined,
    jam: isPastJam || points.length === 0 ? undefined : old.jam,
  });
  if (points.length > 0) return withChanges(trip, { status: 'underway', link: 'walk' });
  if (trip.path === 'complete') return withChanges(trip, { status: 'arrived', link: null, avoids: undefined });
  // A search that reached its limit may get farther from here, unless it started here.
  if (trip.path === 'partial' && isOldPlan && trip.status === 'underway') return { ...trip, retry: 0 };
  return { ...trip, status: 'stranded', link: null, retry: trip.retry - dt };
}

/** Walks a detour, and then stands for as long as the trip says. */
function followDetour(journey: Journey, trip: TopDownTrip): TopDownTrip {
  const { body, speed, dt } = journey;
  if (!trip.detour) {
    body.move(0, 0);
    const wait = (trip.wait ?? 0) - dt;
    return withChanges(trip, { status: 'underway', link: null, wait: wait > 0 ? wait : undefined });
  }
  const progress = updatedProgress(body, trip.progress, speed, dt);
  const isStopped = isStalled(progress);
  if (isStopped && !isAt(body, trip.detour[0])) {
    if (touchesTarget(journey, trip)) return withChanges(trip, { detour: undefined, wait: undefined });
    // A body that is making way keeps trying for a while, because those behind it have to make way first.
    if (!trip.wait) return getPast(journey, trip, [...trip.detour, ...trip.points]);
    if (isStalled(progress, trip.wait))
      return withChanges(trip, { detour: undefined, wait: undefined, progress: undefined });
  }
  const hasSkipped = isStopped && isAt(body, trip.detour[0]);
  const detour = followPath(body, hasSkipped ? trip.detour.slice(1) : trip.detour, speed, dt);
  return withChanges(trip, {
    status: 'underway',
    link: 'walk',
    detour: detour.length > 0 ? detour : undefined,
    progress: hasSkipped || detour.length === 0 ? undefined : progress,
  });
}

/** Counts the time that a jam has lasted, and reports the body as stranded once it has given up. */
function reportJam(journey: Journey, trip: TopDownTrip): TopDownTrip {
  const { jam } = trip;
  if (!jam) return withChanges(trip, { reason: undefined });
  const seconds = jam.seconds + journey.dt;
  const isCheckDue = Math.floor(seconds / QUEUE_CHECK_SECONDS) > Math.floor(jam.seconds / QUEUE_CHECK_SECONDS);
  const counted = { ...trip, jam: { ...(isCheckDue ? watchQueue(journey, trip.points, jam) : jam), seconds } };
  return trip.reason || secondsStuck(jam) >= PATIENCE.moving
    ? { ...counted, status: 'stranded', reason: 'blocked' }
    : counted;
}

/** Notes whether another creature has had its turn at the door that the body is waiting for. */
function watchQueue(journey: Journey, route: readonly Point[], jam: Jam): Jam {
  const { body, agent } = journey;
  const door = body.blockersWithin && findDoorAhead(journey, route, BLOCKER_RANGE);
  if (!door) return jam;
  const { seenInDoor = [] } = jam;
  const newcomer = body
    .blockersWithin?.(hypot(door.x - body.x, door.y - body.y) + 2 * agent.width)
    .find((each) => gapTo(each, door, journey.size) < 0 && !isStill(each) && !seenInDoor.includes(each.id));
  if (!newcomer) return jam;
  return { ...jam, seenInDoor: [...seenInDoor, newcomer.id].slice(-MAX_SEEN_IN_DOOR), movedAt: jam.seconds };
}

function secondsStuck({ seconds, movedAt = 0 }: Jam): number {
  return seconds - movedAt;
}

/**
 * Decides what a stalled body does next. It goes round what blocks it if it can, and otherwise takes another route.
 * If there is none, it makes way for the other bodies, or waits, and then tries again.
 */
function getPast(journey: Journey, old: TopDownTrip, route: readonly Point[]): TopDownTrip {
  const { body, target, agent } = journey;
  const { width } = agent;
  body.move(0, 0);
  const distance = hypot(route[0].x - body.x, route[0].y - body.y) || 1;
  const ahead = { x: (route[0].x - body.x) / distance, y: (route[0].y - body.y) / distance };
  const before = old.jam ?? startJam(body, route);

  const known = (body.blockersWithin?.(BLOCKER_RANGE) ?? []).slice(0, MAX_KNOWN_BLOCKERS);
  const touching = known.filter((each) => isTouching(each, body, journey.size));
  const guesses = touching.length > 0 ? before.guesses : [guessBlocker(journey, ahead), ...before.guesses];
  const jam = { ...before, guesses: guesses.slice(0, MAX_GUESSES) };
  // No route can avoid a body that stands on the target, so the route is planned as if that body were not there.
  const occupants = known.filter((each) => gapTo(each, target, journey.size) < 0);
  const blockers = [...jam.guesses, ...known.filter((each) => !occupants.includes(each))];
  const isStandstill = touching.length > 0 && touching.every(isStill);
  const trip = withChanges(old, {
    status: 'underway',
    link: null,
    jam,
    reason: isStandstill && secondsStuck(jam) >= PATIENCE.still ? 'blocked' : old.reason,
    progress: undefined,
    detour: undefined,
    isNearEnough: undefined,
  });

  const random = randomAt(body, Math.round(jam.seconds * 1e3));
  // Two bodies that both went round each other could meet again and again, so a body sometimes stands instead.
  if (old.jam && !isStandstill && random.chance(0.3)) return withChanges(trip, { wait: random.between(0.2, 0.6) });
  if (!occupants.some((each) => touching.includes(each))) {
    const way = findWayRound(journey, route, blockers);
    const points = way?.rest.filter((point) => !old.detour?.includes(point));
    if (way) return withChanges(trip, { detour: way.detour, points });
    const other = jam.seconds >= PATIENCE.route && takeOtherRoute(journey, trip, blockers);
    if (other) return other;
  }

  const waiting = withChanges(trip, { jam: { ...jam, guesses: [] }, wait: random.between(0.1, 0.6) });
  const isQueueing = occupants.length > 0 && pathLength([body, ...route]) < width + NEAR_TARGET;
  if (isStandstill || isQueueing) return waiting;
  // Of two bodies that meet head on, exactly one is heading up or to the left. That body stands aside first.
  const standsAside =
    ahead.x + ahead.y * 0.7 < 0 ? jam.seconds >= PATIENCE.route : jam.seconds >= PATIENCE.still && random.chance(0.1);
  if (!standsAside && random.chance(0.5)) return withChanges(waiting, { wait: undefined });
  const detour = standsAside ? findPlaceAside(journey, ahead, random) : stepBack(journey, ahead, random);
  if (detour.length === 0) return waiting;
  return withChanges(waiting, { detour, wait: standsAside ? random.between(1, MAX_WAIT) : waiting.wait, retry: 0 });
}

/** A body that cannot tell what has stopped it supposes that something of its own size is straight ahead. */
function guessBlocker({ body, agent }: Journey, ahead: Point): Blocker {
  const width = Math.max(agent.width, MIN_GUESS_WIDTH);
  const scale = (agent.width + width) / 2 / (Math.max(Math.abs(ahead.x), Math.abs(ahead.y)) || 1);
  return { x: body.x + ahead.x * scale, y: body.y + ahead.y * scale, width };
}

function takeOtherRoute(journey: Journey, trip: TopDownTrip, blockers: readonly Blocker[]): TopDownTrip | undefined {
  const all = [...blockers, ...stillInTheWay(journey, trip.avoids)].slice(0, MAX_KNOWN_BLOCKERS + MAX_GUESSES);
  const other = planTrip(journey, { ...trip, avoids: all.map(plainBlocker) }, true);
  return other.avoids && other;
}

/** A trip is saved, so it holds only plain data. */
function plainBlocker({ x, y, width, depth = width }: Blocker): Blocker {
  return depth === width ? { x, y, width } : { x, y, width, depth };
}

/** Drops the blockers that the body can tell have left. */
function stillInTheWay({ body }: Journey, avoids: readonly Blocker[] = []): readonly Blocker[] {
  const known = avoids.length > 0 ? body.blockersWithin?.(BLOCKER_RANGE) : undefined;
  return known?.length ? avoids.filter((each) => known.some((other) => gapTo(other, each, each) < 0)) : avoids;
}

function isOpen({ level, body, agent }: Journey, point: Point): boolean {
  return isWayClear(level, body, point, ignoringTerrain(level, agent));
}

function isAt(body: Point, point: Point): boolean {
  return hypot(point.x - body.x, point.y - body.y) < TOUCHING_GAP;
}

/** Whether the body is up against a target that is itself a body. */
function touchesTarget({ body, target, size }: Journey, { path }: TopDownTrip): boolean {
  const { x, y, width, depth } = target as Partial<Blocker> & Point;
  return path === 'complete' && width !== undefined && isTouching({ x, y, width, depth }, body, size);
}

function isStillValid(journey: Journey, { status, aim, end, points, retry }: TopDownTrip): boolean {
  const { level, target } = journey;
  const isSameTile = Math.floor(aim.x) === Math.floor(target.x) && Math.floor(aim.y) === Math.floor(target.y);
  if (!isSameTile || retry <= 0) return false;
  // A thin wall can part two places in one tile. A target that is inside a wall has not crossed it.
  const sight = blockGridOf(level) ? castRay(level, target, aim) : 1;
  if (sight > 0 && sight < 1) return false;
  // A body that has arrived may since have been moved somewhere else.
  return points.length > 0 ? isOpen(journey, points[0]) : status !== 'arrived' || isOpen(journey, end);
}

function planTrip(journey: Journey, old: TopDownTrip | undefined, isNewAvoids = false): TopDownTrip {
  const { level, body, target, agent, limit } = journey;
  const { width, diagonal } = agent;
  // Among blocks any extra width could close a gap, so there only the smoothing keeps clear of corners.
  const plannedWidth = blockGridOf(level) ? width : Math.min(width + CORNER_CLEARANCE, Math.ceil(width));
  const plain = { ...agent, width: plannedWidth, limit, smooth: diagonal };
  const avoids = isNewAvoids ? (old?.avoids ?? []) : stillInTheWay(journey, old?.avoids);
  const other = avoids.length > 0 ? findPath(level, body, target, avoiding(plain, avoids)) : undefined;
  const isOtherRoute = other?.status === 'complete';
  const options = isOtherRoute ? avoiding(plain, avoids) : plain;
  const { status, points } = isOtherRoute ? other : findApproach(level, body, target, plain);
  // Walls block the whole body, but only the terrain under its middle counts.
  const skipsOwnTile =
    points.length > 1 &&
    isOpen(journey, points[1]) &&
    isWayClear(level, body, points[1], { width: 0, costs: agent.costs, costAt: agent.costAt });
  const planned: TopDownTrip = {
    status: 'underway',
    link: null,
    path: status,
    points: skipsOwnTile ? points.slice(1) : points,
    aim: { x: target.x, y: target.y },
    end: points.at(-1) ?? { x: body.x, y: body.y },
    retry: RETRY_SECONDS,
  };
  if (!old || hypot(target.x - old.aim.x, target.y - old.aim.y) > NEW_TARGET) return planned;
  const { progress, jam, reason, isNearEnough } = old;
  return withChanges(planned, {
    progress,
    reason,
    isNearEnough,
    jam: jam && { ...jam, remaining: findApproach(level, jam, target, options).length },
    avoids: isOtherRoute ? avoids : undefined,
  });
}

function endingAt(points: readonly Point[], { x, y }: Point): readonly Point[] {
  return points[0]?.x === x && points[0].y === y ? points : [{ x, y }];
}
