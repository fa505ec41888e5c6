import type { BotScore, PlaytestResult } from '../../playtest/result.js';
import { legend, plot, SERIES_STYLES, type AxisTick } from '../charts.js';
import { type Content, html } from '../html.js';
import { card, cards } from '../page.js';
import { hundredths, cssPercent, sampleEvenly } from '../scale.js';
import { type SweepAxis, isNumeric, type Measure, measuresOf } from './sweep-axes.js';

interface LinePoint {
  readonly at: number;
  readonly label: string;
  readonly score: BotScore;
}

const MAX_DOTS = 30;
const MAX_TICKS = 7;
/** Of the plot's width, for each letter of a label, on a phone. */
const LETTER_WIDTH = 0.028;

/** A line for each bot, over one varied name. */
export function sweepLines(result: PlaytestResult, axis: SweepAxis): Content {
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

/** Numbers lie at their true distances, and other values evenly. */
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
    if (!last || at - last[0] >= Math.max(label.length + 1, last[1].length + 1, 4) * LETTER_WIDTH) ticks.push([at, label]);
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
