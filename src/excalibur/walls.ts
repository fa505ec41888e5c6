// Finds and measures an Excalibur scene's tile maps and colliders.
import * as ex from 'excalibur';
import { cornersOf, type SceneSolids, Transforms } from '../host/internal.js';
import type { Point } from '../level/index.js';

export const transforms = new Transforms<ex.Transform>(({ rotation }) => rotation);

/** Returns a collider's convex parts, in its owner's coordinates. A circle counts as its box. */
export function polygonsOf(collider: ex.Collider | null | undefined, scale: Point, rotation = 0): Point[][] {
  if (collider instanceof ex.CompositeCollider)
    return collider.getColliders().flatMap((each) => polygonsOf(each, scale, rotation));
  if (collider instanceof ex.PolygonCollider) {
    // Excalibur mirrors a polygon by changing its points, and it neither scales nor turns a polygon's offset.
    const offset = collider.offset.rotate(-rotation);
    const along = (axis: 'x' | 'y', point: Point) =>
      point[axis] * Math.sign(scale[axis]) + offset[axis] / (scale[axis] || 1);
    return [collider.points.map((point) => ({ x: along('x', point), y: along('y', point) }))];
  }
  if (!collider) return [];
  const corners =
    collider instanceof ex.EdgeCollider ? [collider.begin, collider.end] : cornersOf(collider.localBounds);
  return [corners.map(({ x, y }) => ({ x: x + collider.offset.x, y: y + collider.offset.y }))];
}

export function solidsOf(scene: ex.Scene, oneWay: string): SceneSolids<ex.Entity> {
  const typeOf = (entity: ex.Entity) => entity.isActive && entity.get(ex.BodyComponent)?.collisionType;
  return {
    all: () => scene.entities.filter((each) => typeOf(each) === ex.CollisionType.Fixed),
    find(source) {
      if (typeof source === 'string') return scene.entities.filter((each) => each.hasTag(source));
      return source instanceof ex.Entity ? [source] : undefined;
    },
    polygonsOf(entity) {
      const transform = entity.get(ex.TransformComponent)?.get();
      if (!transform || !typeOf(entity) || typeOf(entity) === ex.CollisionType.PreventCollision) return [];
      const polygons = polygonsOf(entity.get(ex.ColliderComponent)?.get(), transform.scale, transform.rotation);
      return polygons.map((points) => points.map((point) => transforms.toWorld(transform, point)));
    },
    isOneWay: (entity) => entity.hasTag(oneWay),
    // A tile map makes a new collider whenever its tiles change.
    versionOf: (map) =>
      map instanceof ex.TileMap
        ? [map.get(ex.ColliderComponent).get(), typeOf(map), ...map.transform.get().matrix.data]
        : undefined,
    gridOf(solids) {
      // Before Excalibur 1.0, `isSolid` was called `solid`.
      const isSolid = (tile: ex.Tile) => tile.isSolid ?? (tile as { solid?: boolean }).solid;
      const maps = solids.filter((each) => each instanceof ex.TileMap).filter(({ rotation }) => rotation === 0);
      const map = maps.find((each) => !each.hasTag(oneWay) && each.tiles.some(isSolid)) ?? maps[0];
      // The map's collider joins its tiles together, and is not made until the first frame. So the tiles are asked first.
      const at = (column: number, row: number) => {
        const tile = map.getTile(column, row);
        if (!tile || !isSolid(tile) || tile.getColliders().length > 0) return undefined;
        return tile.data.get(oneWay) || map.hasTag(oneWay) ? 'oneWay' : 'solid';
      };
      if (!map) return undefined;
      return () => {
        if (!map.isActive) return undefined;
        const { globalPos, globalScale } = map.transform;
        const [tileWidth, tileHeight] = [map.tileWidth * globalScale.x, map.tileHeight * globalScale.y];
        return { left: globalPos.x, top: globalPos.y, tileWidth, tileHeight, columns: map.columns, rows: map.rows, at };
      };
    },
  };
}
