// Finds and measures a Kaplay scene's levels and areas.
import type { GameObj } from 'kaplay';
import { boxAround, cornersOf, ROUNDING, type SceneSolids, type Transforms } from '../host/internal.js';
import type { Point } from '../level/index.js';

export const isObject = (value: unknown): value is GameObj => typeof (value as GameObj)?.exists === 'function';

/** Returns where an object's anchor is, as a share of its width and height. */
export function anchorOf({ anchor = 'topleft' }: GameObj): Point {
  if (typeof anchor !== 'string') return { x: (anchor.x + 1) / 2, y: (anchor.y + 1) / 2 };
  const share = (start: string, end: string) => (anchor.includes(start) ? 0 : anchor.includes(end) ? 1 : 0.5);
  return { x: share('left', 'right'), y: share('top', 'bot') };
}

/** Returns the corners of an object's area, or else of its picture, in the object's own coordinates. */
export function outlineOf(object: GameObj, area = object.area): Point[] {
  const shape = area?.shape ?? object.renderArea?.();
  if (!shape) return [{ x: 0, y: 0 }];
  const { pos, width, height } = shape.bbox();
  // Kaplay applies the anchor to rectangles only.
  const { x, y } = 'width' in shape ? anchorOf(object) : { x: 0, y: 0 };
  const corners: Point[] = shape.pts ?? cornersOf({ left: pos.x - x * width, top: pos.y - y * height, width, height });
  if (!area) return corners;
  return corners.map(({ x, y }) => ({ x: area.offset.x + x * area.scale.x, y: area.offset.y + y * area.scale.y }));
}

/** Lists the static bodies, obstacle tiles and levels inside an object. Kaplay's own `get` is too slow for every frame. */
function within({ children }: GameObj, found: GameObj[] = []): GameObj[] {
  for (const child of children) {
    if (child.isStatic || child.isObstacle || child.numColumns) found.push(child);
    within(child, found);
  }
  return found;
}

export function solidsOf(root: GameObj, transforms: Transforms<GameObj>, oneWay: string): SceneSolids<GameObj> {
  const tileOf = (level: GameObj, { x: left, y: top }: Point) =>
    cornersOf({ left, top, width: level.tileWidth(), height: level.tileHeight() }).map((at) =>
      transforms.toWorld(level, at),
    );
  const polygonsOf = (object: GameObj) => {
    // Nothing collides with a paused object in Kaplay.
    if (object.paused) return [];
    if (object.area) return [outlineOf(object).map((corner) => transforms.toWorld(object, corner))];
    return object.isObstacle && object.parent ? [tileOf(object.parent, object.parent.tile2Pos(object.tilePos))] : [];
  };
  return {
    all: () => within(root),
    find(source) {
      const objects = typeof source === 'string' ? root.get(source, { recursive: true }) : isObject(source) && [source];
      return objects ? objects.filter((each) => each.exists()).flatMap((each) => [each, ...within(each)]) : undefined;
    },
    polygonsOf,
    isOneWay: (object) => object.is(oneWay) || !!object.c('platformEffector'),
    gridOf(solids) {
      const level = solids.find((each) => each.tilePos)?.parent ?? solids.find((each) => each.numColumns);
      if (!level?.numColumns) return undefined;
      // Tiles that have an anchor lie away from their places, so the grid is shifted to match one that has the full size.
      const shifts = solids
        .filter((each) => each.parent === level && each.tilePos)
        .flatMap((tile) => {
          const [box, place] = [
            boxAround(polygonsOf(tile).flat()),
            boxAround(tileOf(level, level.tile2Pos(tile.tilePos))),
          ];
          const isFull = Math.abs(box.width - place.width) + Math.abs(box.height - place.height) < ROUNDING;
          return isFull ? { x: box.left - place.left, y: box.top - place.top } : [];
        });
      const [{ x, y } = { x: 0, y: 0 }] = shifts;
      return () => {
        if (!level.exists()) return undefined;
        const { left, top, width: tileWidth, height: tileHeight } = boxAround(tileOf(level, { x: 0, y: 0 }));
        return {
          left: left + x,
          top: top + y,
          tileWidth,
          tileHeight,
          columns: level.numColumns(),
          rows: level.numRows(),
        };
      };
    },
  };
}
