import type { ActorView } from 'foekit/world';
import { along, range, TURN, type Vector } from '../maths.js';
import { PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { Drawing } from './drawing.js';

/** How near the hero must stay to heat the beacon, in tiles. */
const HEAT_RADIUS = 2.5;
const ARCS = 48;
const BOWL = -1.25;

export function isDarkBeacon(actor: Pick<ActorView, 'tags' | 'health' | 'maxHealth'>): boolean {
  return actor.health < actor.maxHealth && actor.tags.includes('beacon');
}

function drawFire(pen: Pen, size: number, time: number): void {
  for (const i of range(9)) {
    const life = (time * 1.6 + i * 0.37) % 1;
    const [x, y] = [Math.sin(i * 2.4) * 0.3 * (1 - life), BOWL - life * size * 0.9];
    const half = 0.3 * size * (1 - life) + 0.02;
    const tongue: Vector[] = [
      [x - half, y],
      [x, y - half * 3],
      [x + half, y],
      [x, y + half * 0.6],
    ];
    pen.shape(tongue, i % 3 ? PALETTE.flame : PALETTE.bone, 0.9);
  }
}

/** A brazier on a pillar. A ring on the ground fills as it heats. */
export function beaconDrawing(): Drawing {
  return {
    showsHealth: true,
    draw({ actor, time, pen, effects }) {
      const heat = actor.health / actor.maxHealth;
      // The pens are mirrored, and the ring should fill clockwise either way.
      const ring = (share: number): Vector[] =>
        range(ARCS + 1).map((i) => along([0, 0], TURN * ((actor.facing * share * i) / ARCS - 0.25), HEAT_RADIUS));
      if (heat < 1) effects.line(ring(1), 0.06, PALETTE.flame, 0.5).line(ring(heat), 0.18, PALETTE.flame);
      effects.glow([0, BOWL / 2], 1.4 + 2.6 * heat + Math.sin(time * 9) * 0.06, PALETTE.flame, 0.18 + 0.14 * heat);
      pen
        .box(-0.45, -0.22, 0.9, 0.3, shaded(PALETTE.edge, 0.3), 1, 0.06)
        .box(-0.2, -1, 0.4, 0.8, PALETTE.edge)
        .box(0.06, -1, 0.14, 0.8, shaded(PALETTE.edge, 0.35));
      drawFire(pen, heat < 1 ? 0.25 + heat * 0.4 : 1.2, time);
      pen
        .shape(
          [
            [-0.55, BOWL],
            [0.55, BOWL],
            [0.28, -0.9],
            [-0.28, -0.9],
          ],
          shaded(PALETTE.steel, 0.45),
        )
        .box(-0.6, BOWL - 0.05, 1.2, 0.11, PALETTE.steel, 1, 0.04);
    },
  };
}
