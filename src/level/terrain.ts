// The sorts of tile that a level adds to the built-in ones: plain ground such as water, slopes, ladders and hazards.

import type { Expect } from '../core/index.js';

/**
 * One solid part of a tile. Its sides are upright, and its top and bottom are straight. All values run from 0 to 1, from
 * the tile's top left corner.
 */
export interface TilePart {
  /** The x of the part's left side. */
  readonly left: number;
  /** The x of the part's right side. */
  readonly right: number;
  /** The y of the part's top, at its left side and at its right side. It can slope by up to 45 degrees. */
  readonly top: readonly [left: number, right: number];
  /** The y of the part's bottom, at its left side and at its right side. */
  readonly bottom: readonly [left: number, right: number];
}

/** What a terrain does to the bodies that meet it. A terrain with none of these is plain open ground. */
export interface TerrainRules {
  /** The solid parts of the tile, if it is a slope. */
  readonly shape?: readonly TilePart[];
  /** Whether a body can climb the tile. */
  readonly ladder?: boolean;
  /** The damage that a creature takes from touching the tile, if it is a hazard. */
  readonly damage?: number;
  /** The only team that a hazard hurts. By default it hurts every creature. */
  readonly hurts?: string;
}

/** A sort of tile, such as water, a slope or a ladder, and its letter in a text level. */
export interface Terrain extends TerrainRules {
  /** The character that draws this terrain in a text level. */
  readonly letter: string;
  /** The name that `tileAt` returns, and that `setTile` and a path's `costs` take. */
  readonly name: string;
}

export const MAX_PARTS_IN_TILE = 16;
export const DEFAULT_HAZARD_DAMAGE = 1;
export const DAMAGE_LIMITS = { min: 0, max: 1e9 } as const;
const WITHIN_TILE = { min: 0, max: 1 } as const;
/** A top that is drawn at 45 degrees may come out steeper by this much, through rounding. */
const SLOPE_TOLERANCE = 1e-9;

/** Returns a terrain's rules without its letter and its name, or undefined if it is plain open ground. */
export function rulesOf({ shape, ladder, damage, hurts }: TerrainRules): TerrainRules | undefined {
  if (!shape && !ladder && !damage) return undefined;
  return { ...(shape && { shape }), ...(ladder && { ladder }), ...(damage && { damage }), ...(hurts && { hurts }) };
}

/** Checks the rules of a terrain that comes from a save or from a level that was built by hand, and returns a copy. */
export function checkedRules(source: unknown, expect: Expect, place: string): TerrainRules | undefined {
  const { shape, ladder = false, damage = 0, hurts } = expect.record(source, place);
  const parts = shape === undefined ? [] : expect.list(shape, `${place}.shape`, MAX_PARTS_IN_TILE);
  return rulesOf({
    shape: parts.length > 0 ? parts.map((part, i) => checkedPart(part, expect, `${place}.shape[${i}]`)) : undefined,
    ladder: expect.flag(ladder, `${place}.ladder`),
    damage: expect.number(damage, `${place}.damage`, DAMAGE_LIMITS),
    hurts: hurts === undefined ? undefined : expect.text(hurts, `${place}.hurts`),
  });
}

function checkedPart(source: unknown, expect: Expect, place: string): TilePart {
  const part = expect.record(source, place, ['left', 'right', 'top', 'bottom']);
  const [left, right] = ['left', 'right'].map((key) => expect.number(part[key], `${place}.${key}`, WITHIN_TILE));
  const [top, bottom] = ['top', 'bottom'].map((key): [number, number] => {
    const ends = expect.list(part[key], `${place}.${key}`, 2);
    const end = (i: number): number => expect.number(ends[i], `${place}.${key}[${i}]`, WITHIN_TILE);
    return [end(0), end(1)];
  });
  if (right <= left) expect.wrong(right, `${place}.right`, 'a number above that of "left"');
  if (bottom[0] < top[0] || bottom[1] < top[1]) expect.wrong(bottom, `${place}.bottom`, 'a line below that of "top"');
  if (Math.abs(top[1] - top[0]) > right - left + SLOPE_TOLERANCE)
    expect.wrong(top, `${place}.top`, 'a slope of at most 45 degrees');
  return { left, right, top, bottom };
}

/** Returns the shape of a floor whose heights, from 0 to 1, are evenly spaced from the tile's left side to its right. */
export function slopeShape(heights: readonly number[], isCeiling = false): TilePart[] {
  const count = heights.length - 1;
  return heights.slice(1).flatMap((after, i): TilePart[] => {
    const [before, left, right] = [heights[i], i / count, (i + 1) / count];
    if (before === 0 && after === 0) return [];
    if (isCeiling) return [{ left, right, top: [0, 0], bottom: [before, after] }];
    return [{ left, right, top: [1 - before, 1 - after], bottom: [1, 1] }];
  });
}
