// Simplifies slopes, where a map has more shapes than a level has tile numbers, or a shape has too many parts.

import { areaOfShape, contactsOf, MAX_PARTS_IN_TILE, type NoteList } from '../../level/internal.js';
import type { TileCanvas } from '../canvas.js';
import { type Face, isWhole, partsInTile, type Shape, surfaceAt, WHOLE_TILE, withoutSteepEdges } from './parts.js';
import type { Slopes } from './settle.js';

/** Returns the different shapes that need a tile number. */
export function shapesIn(slopes: Slopes): Shape[] {
  return [...new Set(slopes.values())].filter((shape) => shape.length > 0 && !isWhole(shape));
}

/** Returns slopes that need at most `room` tile numbers. Some of them may have become whole tiles, or nothing. */
export function simplifiedToFit(canvas: TileCanvas, given: Slopes, room: number, notes: NoteList): Slopes {
  const changed = (change: (shape: Shape, index: number) => Shape): Slopes =>
    new Map([...given].map(([index, shape]) => [index, change(shape, index)]));
  const valid = changed((shape, index) => {
    if (shape.length <= MAX_PARTS_IN_TILE) return shape;
    notes.add('shape', 'detailed slope', `it has over ${MAX_PARTS_IN_TILE} parts in a tile, so it was straightened.`);
    return straightener(canvas, given, 64)(shape, index);
  });
  const count = shapesIn(valid).length;
  if (count <= Math.max(room, 0)) return valid;
  const problem = `its ${count} different shapes of slope are more than a level can hold`;
  for (const steps of [16, 8, 4, 2, 1]) {
    const slopes = changed(straightener(canvas, given, steps));
    if (shapesIn(slopes).length > room) continue;
    notes.add('level', '', `${problem}, so each tile's slope was straightened, and rounded to 1/${steps} of a tile.`);
    return slopes;
  }
  notes.add('level', '', `${problem}, so they fill their whole tiles.`);
  return changed(() => WHOLE_TILE);
}

/**
 * Returns a function that makes a floor or a ceiling straight across its column, with its ends at multiples of
 * `1 / steps`. Neighbours that met before still meet.
 */
function straightener(canvas: TileCanvas, slopes: Slopes, steps: number): (shape: Shape, index: number) => Shape {
  const shapesByLine = new Map<string, Shape>();
  return (shape, index) => {
    const [below, above] = contactsOf(shape);
    const face = above.length > below.length ? 'bottom' : 'top';
    const [left, right] = ([0, 1] as const).map(
      (side) => Math.round(endOf(canvas, slopes, index, face, side) * steps) / steps,
    );
    const key = `${face} ${left} ${right}`;
    if (!shapesByLine.has(key)) {
      const strip = { left: 0, right: 1, top: [-2, -2], bottom: [3, 3], [face]: [left, right] } as const;
      shapesByLine.set(key, canvas.known(withoutSteepEdges(partsInTile(strip, 0, 0), canvas.tolerance)));
    }
    const straight = shapesByLine.get(key) as Shape;
    // A lump that reaches neither side of its tile must not vanish.
    return straight.length === 0 && areaOfShape(shape) >= 0.25 ? WHOLE_TILE : straight;
  };
}

/** Returns the y of a cell's floor or ceiling at one side of its column. That may be in the cell above or below. */
function endOf(canvas: TileCanvas, slopes: Slopes, index: number, face: Face, side: 0 | 1): number {
  const endIn = (rows: number): number | undefined => {
    const y = surfaceAt(slopes.get(canvas.beside(index, 0, rows)) ?? [], face, side);
    return y === undefined ? y : y + rows;
  };
  const [outward, outerEdge] = face === 'top' ? [-1, 0] : [1, 1];
  const own = endIn(0);
  if (own === undefined) return endIn(-outward) ?? 1 - outerEdge;
  return own === outerEdge ? (endIn(outward) ?? own) : own;
}
