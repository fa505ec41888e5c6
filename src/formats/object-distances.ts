// Reads how far an object moves from properties such as `dx`, `distance` and `minX`. Editors give these no units.

import type { Point } from '../level/index.js';
import { normalizeName } from '../level/internal.js';
import type { Dimensions, Draft, DraftObject } from './draft.js';
import type { Found, PropertyReader } from './object-properties.js';

/** The places that an object visits, as offsets in pixels from where it is drawn. */
export interface Distances {
  readonly moves: readonly Point[];
  /** Whether the object starts between its two ends, which are then the two `moves`. */
  readonly startsBetween: boolean;
  /** What had to be assumed, as the end of a sentence. */
  readonly assumption: string;
}

/** A distance above this is taken as pixels, and any other as tiles. */
const MAX_DISTANCE_IN_TILES = 15;
const UNIT = '(in)?(tiles|cells|pixels|px)?';
const MOVE = '(move|movement|travel|patrol|walk|path)';
/** An enemy's plain `range` or `distance` may be that of its attack, so for an enemy the name must speak of moving. */
const LENGTH = {
  platform: new RegExp(`^(${MOVE}?(distance|dist|range|length|amplitude)|travel)${UNIT}$`),
  actor: new RegExp(`^${MOVE}(distance|dist|range|length|width)${UNIT}$`),
};
const BEFORE = new RegExp(
  `^(offneg|offsetneg|negativeoffset|(range|distance|patrol)left|left(range|distance))${UNIT}$`,
);
const AFTER = new RegExp(
  `^(offpos|offsetpos|positiveoffset|(range|distance|patrol)right|right(range|distance))${UNIT}$`,
);

function patternsAlong(axis: 'x' | 'y', low: string, high: string, way: string) {
  const stem = `(${MOVE}|${MOVE}?(distance|dist|range|offset)|delta)`;
  const limit = (side: string, extreme: string): RegExp =>
    new RegExp(
      `^(${MOVE}?(${extreme}${axis}|${axis}${extreme})|(boundary|bound|limit)${side}|${side}(boundary|bound|limit))$`,
    );
  return {
    offset: new RegExp(`^(d${axis}|${stem}${axis}|${axis}${stem}|${way}(distance|range))${UNIT}$`),
    end: new RegExp(`^((end|to|target|dest|destination)${axis}|${axis}(end|to|target))$`),
    min: limit(low, 'min'),
    max: limit(high, 'max'),
  };
}

const X = patternsAlong('x', 'left', 'right', 'horizontal');
const Y = patternsAlong('y', 'top', 'bottom', 'vertical');

/** Returns the moves that an object's properties describe, if they describe any. */
export function distancesOf(
  object: DraftObject,
  reader: PropertyReader,
  draft: Draft,
  role: keyof typeof LENGTH,
): Distances | undefined {
  // An actor's `offsetX` or `targetX` is more often about its picture or its aim than about a walk.
  const forPlatform = role === 'platform' ? (offsetsOf(reader, draft.tileSize) ?? endOf(object, reader)) : undefined;
  return forPlatform ?? limitsOf(object, reader, draft) ?? lengthsOf(reader, draft.tileSize, LENGTH[role]);
}

function offsetsOf(reader: PropertyReader, tileSize: Dimensions): Distances | undefined {
  const [x, y] = [reader.number(X.offset), reader.number(Y.offset)];
  if (!x?.value && !y?.value) return undefined;
  const { scale, assumption } = unitOf([x, y], tileSize);
  const move = { x: (x?.value ?? 0) * scale.width, y: (y?.value ?? 0) * scale.height };
  return { moves: [move], startsBetween: false, assumption };
}

function endOf(object: DraftObject, reader: PropertyReader): Distances | undefined {
  const [x, y] = [reader.number(X.end), reader.number(Y.end)];
  if (!x?.value && !y?.value) return undefined;
  const start = object.position ?? object;
  const move = { x: x ? x.value - start.x : 0, y: y ? y.value - start.y : 0 };
  return { moves: [move], startsBetween: false, assumption: `${namesOf([x, y])} as a place in the map, in pixels` };
}

/** The limits are those of the object's edges. */
function limitsOf(object: DraftObject, reader: PropertyReader, { bounds, tileSize }: Draft): Distances | undefined {
  const [left, right, top, bottom] = [X.min, X.max, Y.min, Y.max].map((pattern) => reader.number(pattern));
  const isAcross = left && right && left.value < right.value;
  const isDown = top && bottom && top.value !== bottom.value;
  if (!isAcross && !isDown) return undefined;
  // In some engines y runs up from the bottom of the map. The top limit is then the greater.
  const isUpward = isDown && top.value > bottom.value;
  const downward = (y: number): number => (isUpward ? (bounds.y + bounds.height) * tileSize.height - y : y);
  const low = { x: isAcross ? left.value - object.x : 0, y: isDown ? downward(top.value) - object.y : 0 };
  const high = {
    x: isAcross ? Math.max(right.value - object.x - object.width, low.x) : 0,
    y: isDown ? Math.max(downward(bottom.value) - object.y - object.height, low.y) : 0,
  };
  const names = namesOf([...(isAcross ? [left, right] : []), ...(isDown ? [top, bottom] : [])]);
  const assumption = `${names} as places in the map, in pixels${isUpward ? ', with y running up' : ''}`;
  return { moves: [high, low], startsBetween: true, assumption };
}

function lengthsOf(reader: PropertyReader, tileSize: Dimensions, lengthPattern: RegExp): Distances | undefined {
  const [before, after] = [reader.number(BEFORE), reader.number(AFTER)];
  const length = before || after ? undefined : reader.number(lengthPattern);
  if (!before?.value && !after?.value && !length?.value) return undefined;
  const { scale, assumption } = unitOf([before, after, length], tileSize);
  const stated = directionOf(reader);
  const direction = stated ?? { x: 1, y: 0 };
  const along = (distance: number): Point => ({
    x: direction.x * distance * scale.width,
    y: direction.y * distance * scale.height,
  });
  if (length)
    return {
      moves: [along(length.value)],
      startsBetween: false,
      assumption: `${assumption}${stated ? '' : ' to the right'}`,
    };
  return { moves: [along(after?.value ?? 0), along(-Math.abs(before?.value ?? 0))], startsBetween: true, assumption };
}

function directionOf(reader: PropertyReader): Point | undefined {
  const key = /^(move|movement)?(direction|dir|axis|orientation)$/;
  const word = reader.word(key, /^(left|right|up|down|horizontal|vertical|x|y|h|v)$/);
  const [isVertical, isHorizontal] = [reader.flag(/^(is)?vertical$/), reader.flag(/^(is)?horizontal$/)];
  const sign = word === 'left' || word === 'up' || (reader.number(key)?.value ?? 0) < 0 ? -1 : 1;
  if (/^(up|down|vertical|y|v)$/.test(word ?? '') || isVertical || isHorizontal === false) return { x: 0, y: sign };
  return word || isHorizontal || isVertical === false || sign < 0 ? { x: sign, y: 0 } : undefined;
}

/** Returns the pixels in one unit of some distances. Their names may say the unit, and otherwise their size does. */
function unitOf(
  distances: readonly (Found<number> | undefined)[],
  tileSize: Dimensions,
): { scale: Dimensions; assumption: string } {
  const says = (unit: RegExp): boolean => distances.some((each) => each && unit.test(normalizeName(each.key)));
  const isLarge = distances.some((each) => each && Math.abs(each.value) > MAX_DISTANCE_IN_TILES);
  const isInPixels = says(/(pixels|px)$/) || (isLarge && !says(/(tiles|cells)$/));
  return {
    scale: isInPixels ? { width: 1, height: 1 } : tileSize,
    assumption: `${namesOf(distances)} as ${isInPixels ? 'pixels' : 'tiles'}`,
  };
}

function namesOf(properties: readonly (Found<number> | undefined)[]): string {
  return properties.flatMap((each) => (each ? JSON.stringify(each.key) : [])).join(' and ');
}
