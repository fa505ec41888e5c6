import type { PlaytestResult } from '../../playtest/result.js';
import { plot, ramp, type AxisTick } from '../charts.js';
import { heatCells } from '../heat.js';
import { type Content, html } from '../html.js';
import { card, cards } from '../page.js';
import { cssPercent, sampleEvenly } from '../scale.js';
import { type SweepAxis, type Measure, measuresOf } from './sweep-axes.js';

/** One value for each varied name that is not on the maps' two axes. */
export interface SweepSlice {
  readonly labels: readonly string[];
  readonly offset: number;
}

/** Figures fit in the cells up to this size. */
const MAX_LABELLED = { xAxis: 7, yAxis: 12 };
const ROW_HEIGHT = 30;
const MAX_MAP_HEIGHT = 260;
const BRIGHT = 0.6;

export function slicesOf(axes: readonly SweepAxis[]): SweepSlice[] {
  return axes.reduce<SweepSlice[]>(
    (slices, { name, steps }) =>
      slices.flatMap(({ labels, offset }) =>
        steps.map((step) => ({ labels: [...labels, `${name}=${step.label}`], offset: offset + step.offset })),
      ),
    [{ labels: [], offset: 0 }],
  );
}

/** A heat map for each measure, slice and bot. */
export function sweepMaps(result: PlaytestResult, xAxis: SweepAxis, yAxis: SweepAxis, slices: readonly SweepSlice[]): Content {
  return measuresOf(result).map((measure) => {
    const maps = result.bots.flatMap(({ name }, bot) =>
      slices.map(({ labels, offset }) => {
        const cells = yAxis.steps.toReversed().flatMap((row, y) =>
          xAxis.steps.flatMap((column, x) => {
            const score = result.sweep[offset + row.offset + column.offset].bots[bot];
            return score.fights > 0 ? [[x, y, measure.of(score)] as const] : [];
          }),
        );
        return card(html`${name} <small>${labels.join(', ')}</small>`, heatMap(cells, measure, xAxis, yAxis));
      }),
    );
    return html`<h3>${measure.title}</h3>${ramp(measure.tone, measure.format(0), measure.format(measure.top))}
      ${cards('small', maps)}`;
  });
}

function heatMap(
  cells: readonly (readonly [x: number, y: number, value: number])[],
  { title, tone, top, format }: Measure,
  xAxis: SweepAxis,
  yAxis: SweepAxis,
): Content {
  const [width, height] = [xAxis.steps.length, yAxis.steps.length];
  const hasLabels = width <= MAX_LABELLED.xAxis && height <= MAX_LABELLED.yAxis;
  return plot({
    label: `${title} by ${xAxis.name} and ${yAxis.name}`,
    height: Math.min(height * ROW_HEIGHT, MAX_MAP_HEIGHT),
    xAxis: sampleEvenly(cellTicks(xAxis), hasLabels ? width : 5),
    yAxis: sampleEvenly(cellTicks(yAxis), hasLabels ? height : 8),
    xName: xAxis.name,
    yName: yAxis.name,
    units: [width, height],
    shapes: heatCells(
      cells.map(([x, y, value]) => [x, y, value / top]),
      tone,
    ),
    marks:
      hasLabels &&
      cells.map(
        ([x, y, value]) => html`<text class="figure ${value / top > BRIGHT && 'bright'}" x="${cssPercent((x + 0.5) / width)}"
          y="${cssPercent((y + 0.5) / height)}" dy=".35em" text-anchor="middle">${format(value)}</text>`,
      ),
  });
}

function cellTicks({ steps }: SweepAxis): AxisTick[] {
  return steps.map(({ label }, i) => [(i + 0.5) / steps.length, label]);
}
