import type { PlaytestResult } from '../../playtest/result.js';
import { plot, ramp, type Tick } from '../charts.js';
import { heatCells } from '../heat.js';
import { type Content, html } from '../html.js';
import { card, cards } from '../page.js';
import { share, thinned } from '../scale.js';
import { type Axis, type Measure, measuresOf } from './sweep-axes.js';

/** One value for each varied name that is not on the maps' two axes. */
export interface Slice {
  readonly labels: readonly string[];
  readonly offset: number;
}

/** Figures fit in the cells up to this size. */
const MOST_FIGURES = { across: 7, up: 12 };
const ROW_HEIGHT = 30;
const TALLEST = 260;
const BRIGHT = 0.6;

export function slicesOf(axes: readonly Axis[]): Slice[] {
  return axes.reduce<Slice[]>(
    (slices, { name, steps }) =>
      slices.flatMap(({ labels, offset }) =>
        steps.map((step) => ({ labels: [...labels, `${name}=${step.label}`], offset: offset + step.offset })),
      ),
    [{ labels: [], offset: 0 }],
  );
}

/** A heat map for each measure, slice and bot. */
export function sweepMaps(result: PlaytestResult, across: Axis, up: Axis, slices: readonly Slice[]): Content {
  return measuresOf(result).map((measure) => {
    const maps = result.bots.flatMap(({ name }, bot) =>
      slices.map(({ labels, offset }) => {
        const cells = up.steps.toReversed().flatMap((row, y) =>
          across.steps.flatMap((column, x) => {
            const score = result.sweep[offset + row.offset + column.offset].bots[bot];
            return score.fights > 0 ? [[x, y, measure.of(score)] as const] : [];
          }),
        );
        return card(html`${name} <small>${labels.join(', ')}</small>`, heatMap(cells, measure, across, up));
      }),
    );
    return html`<h3>${measure.title}</h3>${ramp(measure.tone, measure.format(0), measure.format(measure.top))}
      ${cards('small', maps)}`;
  });
}

function heatMap(
  cells: readonly (readonly [x: number, y: number, value: number])[],
  { title, tone, top, format }: Measure,
  across: Axis,
  up: Axis,
): Content {
  const [width, height] = [across.steps.length, up.steps.length];
  const hasFigures = width <= MOST_FIGURES.across && height <= MOST_FIGURES.up;
  return plot({
    label: `${title} by ${across.name} and ${up.name}`,
    height: Math.min(height * ROW_HEIGHT, TALLEST),
    across: thinned(ticksOf(across), hasFigures ? width : 5),
    up: thinned(ticksOf(up), hasFigures ? height : 8),
    acrossName: across.name,
    upName: up.name,
    units: [width, height],
    shapes: heatCells(
      cells.map(([x, y, value]) => [x, y, value / top]),
      tone,
    ),
    marks:
      hasFigures &&
      cells.map(
        ([x, y, value]) => html`<text class="figure ${value / top > BRIGHT && 'bright'}" x="${share((x + 0.5) / width)}"
          y="${share((y + 0.5) / height)}" dy=".35em" text-anchor="middle">${format(value)}</text>`,
      ),
  });
}

function ticksOf({ steps }: Axis): Tick[] {
  return steps.map(({ label }, i) => [(i + 0.5) / steps.length, label]);
}
