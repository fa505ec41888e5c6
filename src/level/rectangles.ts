// Geometry of upright rectangles that are given by their edges.

/** An upright rectangle. Its edges are in tiles, and y runs down. */
export interface Edges {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The allowance for rounding errors, so that boxes which only touch do not count as overlapping. */
export const SKIN = 1e-9;

/** Returns what is left of a rectangle when others are cut out of it. Parts no thicker than `minSize` are dropped. */
export function subtract(whole: Edges, holes: readonly Edges[], minSize: number): Edges[] {
  let parts = [whole];
  for (const hole of holes)
    parts = parts.flatMap((part) => {
      const { left, right } = part;
      const top = Math.max(part.top, hole.top);
      const bottom = Math.min(part.bottom, hole.bottom);
      if (top >= bottom || hole.left >= right || hole.right <= left) return part;
      return [
        { left, top: part.top, right, bottom: top },
        { left, top, right: hole.left, bottom },
        { left: hole.right, top, right, bottom },
        { left, top: bottom, right, bottom: part.bottom },
      ].filter((each) => each.right - each.left > minSize && each.bottom - each.top > minSize);
    });
  return parts;
}

/** Joins the rectangles that share a whole side, until no two do. */
export function joinNeighbours(rectangles: readonly Edges[]): Edges[] {
  const joined: Edges[] = [];
  for (let next of rectangles) {
    for (let i = 0; i < joined.length; i++) {
      if (!shareSide(joined[i], next)) continue;
      next = boundsOf(joined.splice(i, 1)[0], next);
      i = -1;
    }
    joined.push(next);
  }
  return joined;
}

function shareSide(a: Edges, b: Edges): boolean {
  if (a.left === b.left && a.right === b.right) return a.bottom === b.top || b.bottom === a.top;
  return a.top === b.top && a.bottom === b.bottom && (a.right === b.left || b.right === a.left);
}

/** Returns the smallest rectangle that holds two others. */
function boundsOf(a: Edges, b: Edges): Edges {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/**
 * Returns the fraction of a move at which a point first meets a rectangle, or `Infinity` if it never does. The result may
 * be more than 1. Touching a corner counts, so nothing slips between two rectangles that meet at a corner.
 *
 * @param margin The rectangle is taken to be this much larger on each side.
 */
export function fractionToReach(edges: Edges, x: number, y: number, dx: number, dy: number, margin = 0): number {
  const left = edges.left - margin - x;
  const right = edges.right + margin - x;
  const top = edges.top - margin - y;
  const bottom = edges.bottom + margin - y;
  const isWithinX = left <= 0 && right > 0;
  const isWithinY = top <= 0 && bottom > 0;
  if (isWithinX && isWithinY) return 0;
  if ((dx === 0 && !isWithinX) || (dy === 0 && !isWithinY)) return Infinity;
  const enters = Math.max(dx === 0 ? 0 : (dx > 0 ? left : right) / dx, dy === 0 ? 0 : (dy > 0 ? top : bottom) / dy, 0);
  const leaves = Math.min(
    dx === 0 ? Infinity : (dx > 0 ? right : left) / dx,
    dy === 0 ? Infinity : (dy > 0 ? bottom : top) / dy,
  );
  return leaves > 0 && enters <= leaves * (1 + 1e-12) ? enters : Infinity;
}
