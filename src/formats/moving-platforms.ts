// Recognises the objects of a map that are moving platforms, and works out how each of them moves.

import { hypot } from '../core/index.js';
import type { MovingPlatform, Point } from '../level/index.js';
import {
  hasRouteWord,
  isAccessoryName,
  lettersIn,
  MAX_PLATFORM_MOVES,
  PLATFORM_SPEED_LIMITS,
  wordsIn,
} from '../level/internal.js';
import { type Area, type Dimensions, type Draft, type DraftObject, noteProperties } from './draft.js';
import { EXACT } from './labels.js';
import { distancesOf } from './object-distances.js';
import { lineThrough, middleOf, type ObjectPath } from './object-paths.js';
import { PropertyReader, saysLoop } from './object-properties.js';
import { isTrue } from './schema.js';

/** A platform's box and moves, in pixels. */
interface Course {
  readonly box: Area;
  readonly moves: readonly Point[];
  readonly loop: boolean;
  /** Whether the platform starts partway along its path, where it should not rest. */
  readonly startsBetween?: boolean;
}

type Remark = (text: string) => void;

const MOVING_PLATFORM =
  /(moving|move|movable|mobile|sliding)(platform|plat|block|floor|ground)s?(horizontal|vertical|[hvxy])?$|platforms?(moving|mover)$|^movers?$/;
const LIFT_WORD = /^(lift|elevator)s?$/;
const PLATFORM_WORD = /^(platform|plat|raft)s?$/;
/** The size, in tiles, of a platform that the map draws only as a path or a point. */
const DEFAULT_SIZE = { width: 3, height: 0.5 };
/** A rectangle that is thinner than this many tiles is taken to draw a path, if it has no other. */
const MAX_TRACK_THICKNESS = 0.25;
/** A speed above this is taken as pixels a second, and any other as tiles a second. */
const MAX_SPEED_IN_TILES = 10;
/** A time above this is taken as milliseconds, and any other as seconds. */
const MAX_TIME_IN_SECONDS = 60;
const MAX_PAUSE = 600;
const MAX_REACH_IN_TILES = 4096;

function isNamedMoving(name: string): boolean {
  const isLift = wordsIn(name).some((word) => LIFT_WORD.test(word)) && !isAccessoryName(name);
  return isLift || MOVING_PLATFORM.test(lettersIn(name)) || /(lift|elevator)platforms?$/.test(lettersIn(name));
}

/** Says whether an object's names make it a moving platform, or a platform that moves only if it has a path. */
export function platformSortOf(object: DraftObject): 'moving' | 'plain' | undefined {
  const { type, name, aliases = [], layer, properties } = object;
  const own = [type, name, ...aliases];
  if (own.some(isNamedMoving)) return 'moving';
  // A layer of platforms may also hold their paths, and things that ride on them.
  const isOther = [type, name].some((label) => hasRouteWord(label)) || object.width * object.height === 0;
  const isPlatform = (label: string): boolean => wordsIn(label).some((word) => PLATFORM_WORD.test(word));
  const layers = type === '' && !isOther ? [layer.name, ...layer.labels] : [];
  const saysMoving = Object.keys(properties).some(
    (key) => /^(is)?(moving|moves)$/.test(lettersIn(key)) && isTrue(properties[key]),
  );
  if (layers.some(isNamedMoving) || (saysMoving && [...own, ...layers].some(isPlatform))) return 'moving';
  if (own.some((label) => isPlatform(label) && !hasRouteWord(label))) return 'plain';
  return !object.line && layers.some(isPlatform) ? 'plain' : undefined;
}

/**
 * Makes a platform of an object, and notes what was assumed. It returns undefined for a plain platform that has no
 * path, which is then part of the ground.
 */
export function platformFor(
  object: DraftObject,
  sort: 'moving' | 'plain',
  path: ObjectPath | undefined,
  draft: Draft,
): MovingPlatform | undefined {
  const { tileSize, bounds, notes } = draft;
  const label = object.type || object.name || object.layer.name;
  const remarks: string[] = path?.guess ? [`it follows ${path.guess}.`] : [];
  const remark: Remark = (text) => remarks.push(text);
  const reader = new PropertyReader({ ...object.layer.properties, ...object.properties });
  const found = path ? alongPath(object, path, tileSize, remark) : ownCourse(object, sort, reader, draft, remark);
  if (!found && sort === 'plain') return undefined;
  if (!found) remark('it is a moving platform with no path, so it stands still. Give it a line, or "dx" and "dy".');

  const { box, moves, loop, startsBetween } = found ?? { box: boxOf(object, tileSize), moves: [], loop: false };
  const inTiles = ({ x, y }: Point): Point => ({ x: x / tileSize.width + 0, y: y / tileSize.height + 0 });
  const offsets = moves.map(inTiles);
  const corner = inTiles(box);
  const size = inTiles({ x: box.width, y: box.height });
  const [left, top] = [corner.x - bounds.x, corner.y - bounds.y];
  const isInRange = ({ x, y }: Point): boolean => Math.max(Math.abs(x), Math.abs(y)) <= MAX_REACH_IN_TILES;
  if (moves.length > MAX_PLATFORM_MOVES || ![{ x: left, y: top }, size, ...offsets].every(isInRange)) {
    const limits = `${MAX_PLATFORM_MOVES} points and ${MAX_REACH_IN_TILES} tiles`;
    notes.add('object', label, `${object.where} does not move, as a platform's limits are ${limits}.`);
    return undefined;
  }
  const speed = speedOf(reader, offsets, tileSize, remark);
  const pause = secondsIn(reader, /^(pause|wait|delay|rest|stop)(time|duration|seconds|ms)?$/, remark);
  const isOneWay = reader.flag(/^(is)?(oneway|jumpthrough|passthrough|semisolid)$/);
  const isSolid = reader.flag(/^(is)?(solid|collides|collision)$/);
  const crushDamage = reader.number(/^crushdamage$/)?.value;
  const saidLoop = saysLoop(reader);
  const platform = {
    ...{ left, top, width: Math.max(size.x, 0.01), height: Math.max(size.y, 0.01) },
    moves: speed === 0 ? [] : offsets,
    ...(speed && { speed }),
    ...((pause !== undefined || startsBetween) && { pause: Math.min(pause ?? 0, MAX_PAUSE) }),
    loop: startsBetween || (saidLoop ?? loop),
    solid: isOneWay ? false : (isSolid ?? isOneWay === false),
    ...(crushDamage !== undefined && { crushDamage: Math.min(Math.max(crushDamage, 0), 1e9) }),
  };
  if (speed === undefined && found) remark('it has no speed, so it moves at 2 tiles a second.');
  for (const text of remarks) notes.add('object', label, text);
  const isUsed = (key: string): boolean =>
    key === EXACT ||
    reader.used.has(key) ||
    !!path?.properties.includes(key) ||
    isNamedMoving(key) ||
    /^(is)?(platform|moving|moves)$/.test(lettersIn(key));
  const unused = Object.keys(object.properties).filter((key) => !isUsed(key));
  noteProperties(notes, 'a moving platform', unused);
  return platform;
}

/** An object with no area gets the default size, about its middle. */
function boxOf(object: DraftObject, tileSize: Dimensions): Area {
  const { x, y, width, height } = object;
  return width * height > 0 ? { x, y, width, height } : defaultBoxAt(middleOf(object), tileSize);
}

function defaultBoxAt({ x, y }: Point, tileSize: Dimensions): Area {
  const [width, height] = [DEFAULT_SIZE.width * tileSize.width, DEFAULT_SIZE.height * tileSize.height];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function offsetsFrom(start: Point, points: readonly Point[]): Point[] {
  return points.map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
}

/** Finds the course of a platform that has no separate path: from its own shape, or from its distance properties. */
function ownCourse(
  object: DraftObject,
  sort: 'moving' | 'plain',
  reader: PropertyReader,
  draft: Draft,
  remark: Remark,
): Course | undefined {
  const { tileSize } = draft;
  const distances = object.line ? undefined : distancesOf(object, reader, draft, 'platform');
  if (distances) {
    remark(`it is a moving platform, and foekit took ${distances.assumption}.`);
    return {
      box: boxOf(object, tileSize),
      moves: distances.moves,
      loop: false,
      startsBetween: distances.startsBetween,
    };
  }
  // A plain platform that is a line or a thin box is ground, unless it has a speed.
  if (sort === 'plain' && !reader.number(/^(move|movement)?speed$/)?.value) return undefined;
  const sides = [object.width / tileSize.width, object.height / tileSize.height];
  const isTrack = Math.min(...sides) < MAX_TRACK_THICKNESS && Math.max(...sides) > DEFAULT_SIZE.width;
  const line = object.line ?? (isTrack ? { points: lineThrough(object), isClosed: false } : undefined);
  if (!line) return undefined;
  remark(`its shape was taken as the path of a platform that is ${DEFAULT_SIZE.width} tiles wide.`);
  const [start, ...rest] = line.points;
  return { box: defaultBoxAt(start, tileSize), moves: offsetsFrom(start, rest), loop: line.isClosed };
}

function alongPath(object: DraftObject, path: ObjectPath, tileSize: Dimensions, remark: Remark): Course {
  const box = boxOf(object, tileSize);
  const { points, isClosed: loop } = path;
  if (path.beginsAtObject) {
    const moves = offsetsFrom(anchorOf(object, box, points[0]), points);
    return { box, moves: moves.filter(({ x, y }, i) => i > 0 || x !== 0 || y !== 0), loop };
  }
  // A platform that is drawn on an end of its line, or on any corner of a loop, starts there.
  const middle = middleOf(box);
  const isOn = ({ x, y }: Point): boolean =>
    Math.abs(x - middle.x) <= (box.width + tileSize.width) / 2 &&
    Math.abs(y - middle.y) <= (box.height + tileSize.height) / 2;
  const distance = (i: number): number => hypot(points[i].x - middle.x, points[i].y - middle.y);
  const [first] = (loop ? [...points.keys()] : [0, points.length - 1])
    .filter((i) => isOn(points[i]))
    .sort((a, b) => distance(a) - distance(b));
  const [start, ...rest] = !first
    ? points
    : loop
      ? [...points.slice(first), ...points.slice(0, first)]
      : points.toReversed();
  const moves = offsetsFrom(start, rest);
  if (first !== undefined) return { box, moves, loop };
  remark('it is not drawn at an end of its line, so it starts with its middle on the first point.');
  return { box: { ...box, x: start.x - box.width / 2, y: start.y - box.height / 2 }, moves, loop };
}

/**
 * Returns the point of a platform that goes to its destinations. That is the object's own position, except that a
 * destination which is level with the platform, or straight above or below it, gives a straight move.
 */
function anchorOf({ position }: DraftObject, box: Area, first: Point): Point {
  const { x, y } = position ?? middleOf(box);
  const isAbove = first.x >= box.x && first.x <= box.x + box.width;
  const isBeside = first.y >= box.y && first.y <= box.y + box.height;
  return { x: isAbove && !isBeside ? first.x : x, y: isBeside ? first.y : y };
}

/** Returns tiles a second, or undefined if the object gives no speed. */
function speedOf(
  reader: PropertyReader,
  moves: readonly Point[],
  tileSize: Dimensions,
  remark: Remark,
): number | undefined {
  const given = reader.number(/^((move|movement|moving|platform)?speed|velocity)$/);
  const steps = [reader.number(/^changex$/), reader.number(/^changey$/)];
  const inTiles = reader.number(/^tilespersecond$/);
  let speed: number;
  if (inTiles) speed = Math.abs(inTiles.value);
  else if (given) {
    const isInPixels = Math.abs(given.value) > MAX_SPEED_IN_TILES;
    speed = Math.abs(given.value) / (isInPixels ? tileSize.width : 1);
    remark(`foekit took its ${JSON.stringify(given.key)} as ${isInPixels ? 'pixels' : 'tiles'} a second.`);
  } else if (steps.some((step) => step?.value)) {
    speed = (hypot(steps[0]?.value ?? 0, steps[1]?.value ?? 0) * 60) / tileSize.width;
    remark('foekit took its "change_x" and "change_y" as pixels in a 60th of a second.');
  } else {
    const seconds = secondsIn(reader, /^(duration|(move|travel)(time|duration)|time)$/, remark, ' for one way');
    if (!seconds || moves.length === 0) return undefined;
    const legs = moves.map(({ x, y }, i) => hypot(x - (moves[i - 1]?.x ?? 0), y - (moves[i - 1]?.y ?? 0)));
    speed = legs.reduce((sum, leg) => sum + leg, 0) / seconds;
  }
  const { min, max } = PLATFORM_SPEED_LIMITS;
  const allowed = speed && Math.min(Math.max(speed, min), max);
  if (allowed !== speed) remark(`its speed is beyond the limits, so it moves at ${allowed} tiles a second.`);
  return allowed;
}

function secondsIn(reader: PropertyReader, pattern: RegExp, remark: Remark, meaning = ''): number | undefined {
  const given = reader.number(pattern);
  if (!given) return undefined;
  if (/seconds$/i.test(given.key)) return Math.max(given.value, 0);
  const isInMilliseconds = given.value > MAX_TIME_IN_SECONDS || /ms$/i.test(given.key);
  remark(`foekit took its ${JSON.stringify(given.key)} as ${isInMilliseconds ? 'milliseconds' : 'seconds'}${meaning}.`);
  return Math.max(given.value, 0) / (isInMilliseconds ? 1000 : 1);
}
