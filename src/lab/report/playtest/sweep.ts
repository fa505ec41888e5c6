import type { PlaytestResult } from '../../playtest/result.js';
import { counted, percent, percentRange } from '../../words.js';
import { type Content, html } from '../html.js';
import { type Section, table } from '../page.js';
import { sampleEvenly } from '../scale.js';
import { type SweepAxis, axesOf, labelOf } from './sweep-axes.js';
import { sweepLines } from './sweep-lines.js';
import { slicesOf, sweepMaps } from './sweep-maps.js';

/** What is drawn is bounded, since a sweep can have 10,000 points. */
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
    ${table([...names, ...bots.map(({ name }) => name)], rows, 'ruled')}</details>`;
}
