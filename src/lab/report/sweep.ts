// The section of a playtest's report that plots a sweep: as lines if one tunable is varied, and as heat maps if several
// are.
import type { TunableValue } from '../../brain/index.js';
import type { BotScore, PlaytestResult } from '../playtest/result.js';
import { counted, percent, percentRange } from '../text.js';
import {
  type AxisTick,
  axisTicks,
  cssPercent,
  heatCells,
  hundredths,
  legend,
  maxOf,
  plot,
  ramp,
  SERIES_STYLES,
  sampleEvenly,
} from './charts.js';
import { type Content, html } from './html.js';
import { card, cards, htmlTable, type Section } from './page.js';

/** Limits on what is drawn, because a sweep can have 10,000 points. */
const MAX_DRAWN = { onLine: 200, onMapSide: 40, slices: 6, rows: 100 };

export function sweepSection(result: PlaytestResult): Section | undefined {
  const { sweep } = result;
  if (sweep.length === 0) return undefined;
  const { plots, points } = draw(result);
  const hasGaps = sweep.some(({ bots }) => bots.some(({ fights }) => fights === 0));
  return {
    title: 'Sweep',
    note: [
      points < sweep.length &&
        `The plots show ${points.toLocaleString('en')} of the ${counted(sweep.length, 'point')}, evenly spread; --json has them all. `,
      hasGaps && 'Points with no finished fight are left out. ',
      'The sections after this one count the fights of all the points together.',
    ],
    body: [plots, sweepTable(result)],
  };
}

function draw(result: PlaytestResult): { plots: Content; points: number } {
  const [first, second, ...others] = axesOf(result);
  const cut = (axis: SweepAxis, max: number): SweepAxis => ({ ...axis, steps: sampleEvenly(axis.steps, max) });
  if (!second) {
    const axis = cut(first, MAX_DRAWN.onLine);
    return { plots: sweepLines(result, axis), points: axis.steps.length };
  }
  const [xAxis, yAxis] = [first, second].map((axis) => cut(axis, MAX_DRAWN.onMapSide));
  const slices = sampleEvenly(slicesOf(others), MAX_DRAWN.slices);
  return {
    plots: sweepMaps(result, xAxis, yAxis, slices),
    points: xAxis.steps.length * yAxis.steps.length * slices.length,
  };
}

function sweepTable({ sweep, settings, bots }: PlaytestResult): Content {
  const names = Object.keys(settings.vary);
  const rows = sampleEvenly(sweep, MAX_DRAWN.rows).map(({ values, bots: scores }) => [
    ...names.map((name) => labelOf(values[name])),
    ...scores.map(({ fights, winRate, interval, hitsTaken }) =>
      fights === 0
        ? '–'
        : html`<b>${percent(winRate)}</b> <small>${percentRange(interval)}<br>${hitsTaken.toFixed(1)} hits</small>`,
    ),
  ]);
  const extent = `${rows.length < sweep.length ? `${rows.length} of ` : ''}${counted(sweep.length, 'point')}`;
  return html`<details><summary>The figures <small>${extent}, with 95% intervals</small></summary>
    ${htmlTable([...names, ...bots.map(({ name }) => name)], rows, 'ruled')}</details>`;
}

/** One varied tunable. Adding up one step's `offset` from each axis gives the index of a point in the sweep. */
interface SweepAxis {
  readonly name: string;
  readonly steps: readonly AxisStep[];
}

interface AxisStep {
  readonly value: TunableValue;
  readonly label: string;
  readonly offset: number;
}

/** A statistic that is plotted, such as the win rate. */
interface Measure {
  readonly title: string;
  readonly tone: string;
  readonly ticks: readonly number[];
  readonly top: number;
  readonly of: (score: BotScore) => number;
  readonly interval?: (score: BotScore) => BotScore['interval'];
  readonly format: (value: number) => string;
}

/** An axis for each tunable that has more than one value, with the longest axis first. Numeric values are sorted. */
function axesOf({ settings, sweep }: PlaytestResult): SweepAxis[] {
  let stride = sweep.length;
  const axes = Object.entries(settings.vary).map(([name, values]) => {
    stride /= values.length;
    const steps = values.map((value, i) => ({ value, label: labelOf(value), offset: i * stride }));
    return { name, steps: isNumeric(steps) ? steps.sort((a, b) => Number(a.value) - Number(b.value)) : steps };
  });
  return axes.sort((a, b) => b.steps.length - a.steps.length).filter(({ steps }, i) => i === 0 || steps.length > 1);
}

function isNumeric(steps: readonly AxisStep[]): boolean {
  return steps.every(({ value }) => typeof value === 'number');
}

function measuresOf({ sweep }: PlaytestResult): Measure[] {
  const hits = axisTicks(maxOf(sweep.flatMap(({ bots }) => bots.map(({ hitsTaken }) => hitsTaken))));
  return [
    {
      title: 'Win rate',
      tone: 'hero',
      ticks: [0, 0.25, 0.5, 0.75, 1],
      top: 1,
      of: ({ winRate }) => winRate,
      interval: ({ interval }) => interval,
      format: percent,
    },
    {
      title: 'Hits taken',
      tone: 'harm',
      ticks: hits,
      top: hits[hits.length - 1],
      of: ({ hitsTaken }) => hitsTaken,
      format: (value) => String(Number(value.toFixed(value < 1 ? 2 : 1))),
    },
  ];
}

function labelOf(value: TunableValue): string {
  return Array.isArray(value) ? `[${value}]` : String(value);
}

interface LinePoint {
  readonly at: number;
  readonly label: string;
  readonly score: BotScore;
}

const MAX_DOTS = 30;
const MAX_TICKS = 7;
/** The share of the plot's width that each letter of a label takes on a phone. */
const LETTER_WIDTH = 0.028;

/** A line for each bot, over one varied tunable. */
function sweepLines(result: PlaytestResult, axis: SweepAxis): Content {
  const { bots, sweep } = result;
  const positions = stepPositions(axis);
  // The last bot is the most skilled, so it gets the plain line.
  const styleOf = (bot: number): string => `series${(bots.length - 1 - bot) % SERIES_STYLES}`;
  const linePoints = bots.map((_, bot) =>
    axis.steps
      .map(({ offset, label }, i) => ({ at: positions[i], label, score: sweep[offset].bots[bot] }))
      .filter(({ score }) => score.fights > 0),
  );
  const charts = measuresOf(result).map((measure) =>
    card(
      html`${measure.title} <small>${measure.interval ? 'with 95% intervals' : 'in an average fight'}</small>`,
      plot({
        label: `${measure.title} by ${axis.name}`,
        height: 240,
        xAxis: lineTicks(axis, positions),
        xName: axis.name,
        yAxis: measure.ticks.map((tick) => [tick / measure.top, measure.format(tick)]),
        shapes: linePoints.map((each, bot) => html`<g class="${styleOf(bot)}">${line(each, measure)}</g>`),
        marks: linePoints.map((each, bot) => html`<g class="${styleOf(bot)}">${dots(each, measure)}</g>`),
      }),
    ),
  );
  const sample = (bot: number): Content =>
    html`<svg class="${styleOf(bot)}" width="30" height="10" aria-hidden="true"><path class="line" d="M0 5h30"/></svg>`;
  return [legend(bots.map(({ name }, bot) => [sample(bot), name])), cards('large', charts)];
}

/** Where each step lies along its axis. Numbers are placed to scale, and other values are spaced evenly. */
function stepPositions({ steps }: SweepAxis): number[] {
  const numbers = steps.map(({ value }) => Number(value));
  const span = numbers[numbers.length - 1] - numbers[0];
  if (isNumeric(steps) && span > 0) return numbers.map((value) => (value - numbers[0]) / span);
  return steps.map((_, i) => (i + 0.5) / steps.length);
}

function lineTicks({ steps }: SweepAxis, positions: readonly number[]): readonly AxisTick[] {
  const all = steps.map(({ label }, i): AxisTick => [positions[i], label]);
  if (!isNumeric(steps)) return sampleEvenly(all, MAX_TICKS);
  const ticks: AxisTick[] = [];
  for (const [at, label] of all) {
    const last = ticks.at(-1);
    if (!last || at - last[0] >= Math.max(label.length + 1, last[1].length + 1, 4) * LETTER_WIDTH)
      ticks.push([at, label]);
  }
  return ticks;
}

function line(linePoints: readonly LinePoint[], { of, interval, top }: Measure): Content {
  const points = (read: (score: BotScore) => number): string[] =>
    linePoints.map(({ at, score }) => `${hundredths(at)},${hundredths(1 - read(score) / top)}`);
  const band = interval && [
    ...points((score) => interval(score)[0]),
    ...points((score) => interval(score)[1]).reverse(),
  ];
  return html`${band && html`<polygon class="band" points="${band.join(' ')}"/>`}<polyline class="line" points="${points(of).join(' ')}"/>`;
}

function dots(linePoints: readonly LinePoint[], { of, top, format }: Measure): Content {
  if (linePoints.length > MAX_DOTS) return null;
  return linePoints.map(
    ({ at, label, score }) =>
      html`<circle cx="${cssPercent(at)}" cy="${cssPercent(1 - of(score) / top)}" r="3"><title>${
        score.name
      } at ${label}: ${format(of(score))}</title></circle>`,
  );
}

/** One value for each varied tunable that is not on the two axes of the heat maps. */
interface SweepSlice {
  readonly labels: readonly string[];
  readonly offset: number;
}

/** A heat map shows its values as text if it has at most this many columns and rows. */
const MAX_LABELLED = { xAxis: 7, yAxis: 12 };
const ROW_HEIGHT = 30;
const MAX_MAP_HEIGHT = 260;
const BRIGHT = 0.6;

function slicesOf(axes: readonly SweepAxis[]): SweepSlice[] {
  return axes.reduce<SweepSlice[]>(
    (slices, { name, steps }) =>
      slices.flatMap(({ labels, offset }) =>
        steps.map((step) => ({ labels: [...labels, `${name}=${step.label}`], offset: offset + step.offset })),
      ),
    [{ labels: [], offset: 0 }],
  );
}

/** A heat map for each measure, slice and bot. */
function sweepMaps(result: PlaytestResult, xAxis: SweepAxis, yAxis: SweepAxis, slices: readonly SweepSlice[]): Content {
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
  const heats = cells.map(([x, y, value]) => [x, y, value / top] as const);
  const hasLabels = width <= MAX_LABELLED.xAxis && height <= MAX_LABELLED.yAxis;
  return plot({
    label: `${title} by ${xAxis.name} and ${yAxis.name}`,
    height: Math.min(height * ROW_HEIGHT, MAX_MAP_HEIGHT),
    xAxis: sampleEvenly(cellTicks(xAxis), hasLabels ? width : 5),
    yAxis: sampleEvenly(cellTicks(yAxis), hasLabels ? height : 8),
    xName: xAxis.name,
    yName: yAxis.name,
    units: [width, height],
    shapes: heatCells(heats, tone),
    marks:
      hasLabels &&
      cells.map(
        ([
          x,
          y,
          value,
        ]) => html`<text class="figure ${value / top > BRIGHT && 'bright'}" x="${cssPercent((x + 0.5) / width)}"
          y="${cssPercent((y + 0.5) / height)}" dy=".35em" text-anchor="middle">${format(value)}</text>`,
      ),
  });
}

function cellTicks({ steps }: SweepAxis): AxisTick[] {
  return steps.map(({ label }, i) => [(i + 0.5) / steps.length, label]);
}
