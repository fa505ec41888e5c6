import type { Gizmo } from '../world/index.js';
import type { Grid } from './grid.js';

/** A gizmo of tiles, in the scene's pixels. Where tiles are not square, a radius goes by their width. */
export function inPixels(gizmo: Gizmo, grid: Grid): Gizmo {
  switch (gizmo.shape) {
    case 'line':
      return { ...gizmo, points: gizmo.points.map((point) => grid.pixelAt(point)) };
    case 'circle':
      return { ...gizmo, centre: grid.pixelAt(gizmo.centre), radius: gizmo.radius * grid.tileWidth };
    case 'box': {
      const { x: left, y: top } = grid.pixelAt({ x: gizmo.left, y: gizmo.top });
      return { ...gizmo, left, top, width: gizmo.width * grid.tileWidth, height: gizmo.height * grid.tileHeight };
    }
  }
}
