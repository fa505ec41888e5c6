// Gives a shape to each tile that is a slope only by its name. The tiles round it say what the name does not.

import { Tile } from '../../level/index.js';
import { type NoteList, slopeShape } from '../../level/internal.js';
import { Mark, type NamedSlope, type TileCanvas } from '../canvas.js';

/** Neighbouring slope tiles in one row, which together climb one tile. */
interface Run {
  readonly first: number;
  readonly length: number;
  readonly slope: NamedSlope;
  readonly isCeiling: boolean;
}

export function shapeNamedSlopes(canvas: TileCanvas, notes: NoteList): void {
  const runs = runsOf(canvas, surfaceCells(canvas, notes)).flatMap((run) => withDirection(canvas, run));
  // Where the tiles round a slope say nothing, it goes the way that the other slopes of its name go.
  const votes = new Map<NamedSlope, number>();
  for (const { slope, isCeiling, thickSide } of runs)
    if (!isCeiling) votes.set(slope, (votes.get(slope) ?? 0) + thickSide);
  for (const { first, length, slope, isCeiling, thickSide } of runs) {
    const rise = thickSide ? (isCeiling ? -thickSide : thickSide) : Math.sign(votes.get(slope) ?? 0) || slope.rise || 1;
    const thickensRight = rise > 0 !== isCeiling;
    for (let i = 0; i < length; i++) {
      const heights = [i, i + 1].map((side) => (thickensRight ? side : length - side) / length);
      canvas.addShape(first + i, slopeShape(heights, isCeiling), Mark.partTile);
    }
    if (!slope.isSure) noteDirection(notes, slope, rise, thickSide !== 0, length);
  }
}

export function noteDirection(
  notes: NoteList,
  { name }: NamedSlope,
  rise: number,
  isByTiles: boolean,
  count = 1,
): void {
  const reason = isByTiles ? 'the tiles beside it show' : 'its name does not settle its direction, so it is a guess';
  notes.add('shape', name, `${reason} that this slope rises to the ${rise > 0 ? 'right' : 'left'}.`, count);
}

/** Finds the slope tiles that are on the surface, and whether each is a ceiling. Those that are buried become solid. */
function surfaceCells(canvas: TileCanvas, notes: NoteList): Map<number, boolean> {
  const { namedSlopes, width, tiles } = canvas;
  for (const index of namedSlopes.keys()) if (canvas.hasWall(index)) namedSlopes.delete(index);
  const surfaces = new Map<number, boolean>();
  const buried: number[] = [];
  for (const [top, slope] of namedSlopes) {
    if (namedSlopes.has(top - width)) continue;
    const stack = [top];
    while (namedSlopes.has(top + stack.length * width)) stack.push(top + stack.length * width);
    const bottom = stack[stack.length - 1];
    const isUnderWall = canvas.hasWall(top - width);
    const isOnWall = bottom + width >= tiles.length || canvas.hasWall(bottom + width);
    if (!isUnderWall && !isOnWall && !slope.isSolid && slope.rise === 0) {
      notes.add('terrain', slope.name, 'it rests on nothing solid, so it is plain open ground.', stack.length);
      for (const index of stack) canvas.put(index, canvas.tileFor({ name: slope.name }));
      continue;
    }
    const hangs = (index: number): boolean => {
      const { isCeiling, isSure } = namedSlopes.get(index) as NamedSlope;
      return isCeiling || (isUnderWall && !isSure);
    };
    if (hangs(top) && isOnWall && top !== bottom) surfaces.set(top, true).set(bottom, false);
    else if (hangs(bottom) && (!isOnWall || slope.isCeiling)) surfaces.set(bottom, true);
    else surfaces.set(top, false);
    for (const index of stack) if (!surfaces.has(index)) buried.push(index);
  }
  for (const index of buried) {
    const { name } = namedSlopes.get(index) as NamedSlope;
    notes.add('shape', name, 'it has another slope on top of it, so it fills its whole tile.');
    canvas.put(index, Tile.solid);
  }
  return surfaces;
}

function runsOf(canvas: TileCanvas, surfaces: ReadonlyMap<number, boolean>): Run[] {
  return [...surfaces].flatMap(([first, isCeiling]) => {
    const slope = canvas.namedSlopes.get(first) as NamedSlope;
    const belongs = (index: number): boolean =>
      surfaces.get(index) === isCeiling && canvas.namedSlopes.get(index)?.rise === slope.rise;
    if (belongs(canvas.beside(first, -1, 0))) return [];
    let length = 1;
    while (belongs(canvas.beside(first, length, 0))) length++;
    return { first, length, slope, isCeiling };
  });
}

/** Scores how likely a slope is to be at its thickest beside a cell. */
export function supportAt(canvas: TileCanvas, index: number): number {
  if (canvas.hasWall(index)) return 2;
  return index < 0 || canvas.namedSlopes.has(index) || canvas.tiles[index] === Tile.oneWay ? 1 : 0;
}

/**
 * Finds the side on which a run fills its tile: 1 for the right, -1 for the left, and 0 if nothing shows it. A run with no
 * direction in its name, and the same on both sides, is split into the two halves of a hill or a dip.
 */
function withDirection(canvas: TileCanvas, run: Run): (Run & { readonly thickSide: number })[] {
  const { first, length, slope, isCeiling } = run;
  const outward = isCeiling ? 1 : -1;
  if (slope.isSure) return [{ ...run, thickSide: -outward * slope.rise }];
  const [left, right] = [-1, length].map((columns) => supportAt(canvas, canvas.beside(first, columns, 0)));
  const slopeAt = (columns: number, rows: number): number =>
    Number(canvas.namedSlopes.has(canvas.beside(first, columns, rows)));
  const diagonal = slopeAt(length, outward) + slopeAt(-1, -outward) - slopeAt(-1, outward) - slopeAt(length, -outward);
  const thickSide = Math.sign(right - left || diagonal);
  if (thickSide !== 0 || slope.rise !== 0 || length === 1) return [{ ...run, thickSide }];
  const [half, side] = [length >> 1, left === 0 ? 1 : -1];
  return [
    { ...run, length: half, thickSide: side },
    { ...run, first: first + half, length: length - half, thickSide: -side },
  ];
}
