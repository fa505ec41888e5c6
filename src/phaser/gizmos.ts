import { RandomStream } from '../core/index.js';
import type { Gizmo } from '../world/index.js';
import type { SpriteFoe } from './foe.js';
import type { Grid } from './grid.js';

export function gizmosOf({ spec, body, brain, foes }: SpriteFoe): Gizmo[] {
  const context = brain ?? { body, tuning: {}, memory: {}, random: new RandomStream(0) };
  const gizmos = spec.rules.gizmos?.(context) as readonly Gizmo[] | undefined;
  return gizmos?.map((gizmo) => inPixels(gizmo, foes.grid)) ?? [];
}

function inPixels(gizmo: Gizmo, grid: Grid): Gizmo {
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
