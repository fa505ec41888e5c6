// Decides what each partly covered cell becomes: a slope, a whole tile, or nothing.

import { Tile } from '../../level/index.js';
import { areaOfShape, isSliver, type NoteList } from '../../level/internal.js';
import { Mark, type TileCanvas } from '../canvas.js';
import {
  FACES,
  type Face,
  isSteep,
  isWhole,
  type Shape,
  slantedWidth,
  surfaceAt,
  unionOf,
  withoutSteepEdges,
  withSurfaceAt,
} from './parts.js';

/** The shape of each cell that keeps one, by the cell's index. */
export type Slopes = Map<number, Shape>;

/** Returns the cells that keep their shapes, and makes every other wall on the canvas a whole tile. */
export function settleShapes(canvas: TileCanvas, notes: NoteList): Slopes {
  const { shapes, tiles, marks, tolerance, spend } = canvas;
  const gentleShapes = new Map<Shape, Shape>();
  const [slopes, flats]: Slopes[] = [new Map(), new Map()];
  for (const [index, shape] of shapes) {
    if (tiles[index] === Tile.solid) continue;
    if (!gentleShapes.has(shape)) {
      // Joining the parts rounds their numbers, which can make one of them a hair too steep again.
      const joined = unionOf(withoutSteepEdges(shape, tolerance), spend);
      gentleShapes.set(shape, canvas.known(withoutSteepEdges(joined, tolerance)));
    }
    const gentle = gentleShapes.get(shape) as Shape;
    (slantedWidth(gentle) > 0 && !isWhole(gentle) ? slopes : flats).set(index, gentle);
  }
  keepWhatContinues(canvas, slopes, flats);
  for (const index of [...slopes.keys()].sort((a, b) => a - b)) joinToNext(canvas, slopes, index);

  const filled = [...flats.keys()].filter(
    (index) => marks[index] & Mark.partTile || (marks[index] & Mark.outline && !holdsSliver(canvas, index)),
  );
  for (const index of [...flats.keys(), ...slopes.keys()]) {
    if (isSteep(shapes.get(index) as Shape, tolerance))
      notes.add('shape', 'steep slope', 'it is steeper than 45 degrees, so it became steps.');
    else if (flats.has(index) && marks[index] & Mark.partTile)
      notes.add('shape', 'part of a tile', 'not modelled, so it fills its whole tile.');
    else if (flats.has(index) && marks[index] & Mark.outline)
      notes.add('shape', 'flat edge', "it is off the level's grid, so it was rounded to whole tiles.");
  }
  for (const index of filled) tiles[index] = Tile.solid;
  for (let i = 0; i < tiles.length; i++) if (marks[i] & Mark.rounded && !slopes.has(i)) tiles[i] = Tile.solid;
  return slopes;
}

/** Returns the heights at which a shape and the shape to its right end, if their surfaces were meant to meet. */
function meeting(left: Shape, right: Shape, face: Face, tolerance: number): [number, number] | undefined {
  const [a, b] = [surfaceAt(left, face, 1), surfaceAt(right, face, 0)];
  return a !== undefined && b !== undefined && Math.abs(a - b) <= 2 * tolerance ? [a, b] : undefined;
}

/** Moves to `slopes` each flat shape that goes on from a slope part of the way up a tile, where a whole tile would be a step. */
function keepWhatContinues(canvas: TileCanvas, slopes: Slopes, flats: Slopes): void {
  // A map's iterator also visits the entries that are added on the way.
  for (const [index, shape] of slopes) {
    for (const columns of [-1, 1]) {
      const next = canvas.beside(index, columns, 0);
      const flat = flats.get(next);
      if (!flat || isWhole(flat)) continue;
      const [left, right] = columns > 0 ? [shape, flat] : [flat, shape];
      const continues = (face: Face): boolean =>
        meeting(left, right, face, canvas.tolerance)?.every((y) => y > 0 && y < 1) ?? false;
      if (!FACES.some(continues)) continue;
      slopes.set(next, flat);
      flats.delete(next);
    }
  }
}

/** Closes a small step between a cell and the next one to its right. It bends a slope in preference to a flat shape. */
function joinToNext(canvas: TileCanvas, slopes: Slopes, index: number): void {
  const cells = [index, canvas.beside(index, 1, 0)];
  for (const face of FACES) {
    const pair = cells.flatMap((cell) => (slopes.has(cell) ? [slopes.get(cell) as Shape] : []));
    const ends = pair.length === 2 && meeting(pair[0], pair[1], face, canvas.tolerance);
    if (!ends || ends[0] === ends[1]) continue;
    for (const which of slantedWidth(pair[1], [face]) > 0 ? [1, 0] : [0, 1]) {
      const moved = withSurfaceAt(pair[which], face, which === 0 ? 1 : 0, ends[1 - which]);
      if (!moved) continue;
      slopes.set(cells[which], canvas.known(moved));
      break;
    }
  }
}

/** Whether a cell holds only the thin edge of a wall. Of two cells that hold equal halves of a wall, the first does. */
function holdsSliver(canvas: TileCanvas, index: number): boolean {
  const areaAt = (cell: number): number =>
    canvas.tiles[cell] === Tile.solid ? 1 : areaOfShape(canvas.shapes.get(cell) ?? []);
  const area = areaAt(index);
  return isSliver(canvas.shapes.get(index) as Shape, (columns, rows) => {
    const behind = canvas.beside(index, columns, rows);
    return behind >= 0 && (areaAt(behind) > area || (areaAt(behind) === area && behind > index));
  });
}
