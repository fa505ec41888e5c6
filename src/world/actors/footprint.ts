import type { Box, Level, Point } from '../../level/index.js';
import { isInWall } from '../../level/internal.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The box that the mover sees: a body from the side, or its square footprint from above. */
export function boxAround({ x, y }: Point, isTopDown: boolean, { width, height }: Size): Box {
  return isTopDown ? { x, y: y + width / 2, width, height: width } : { x, y, width, height };
}

/** The point itself if a body fits there. One that is wider than a tile may be moved just clear of a wall. */
export function freeSpotNear(level: Level, isTopDown: boolean, point: Point, size: Size): Point | undefined {
  const choices = (at: number): number[] => {
    const all = [at];
    for (let gap = 0; gap < size.width / 2; gap++)
      all.push(Math.floor(at) - gap + size.width / 2, Math.floor(at) + 1 + gap - size.width / 2);
    return all.sort((a, b) => Math.abs(a - at) - Math.abs(b - at)).slice(0, 9);
  };
  const spots = (isTopDown ? choices(point.y) : [point.y]).flatMap((y) => choices(point.x).map((x) => ({ x, y })));
  return spots.find((spot) => {
    const box = boxAround(spot, isTopDown, size);
    return !isInWall(level, box) && (!isTopDown || (box.y <= level.height && box.y >= box.height));
  });
}
