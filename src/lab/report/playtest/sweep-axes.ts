import type { TunableValue } from '../../../brain/index.js';
import type { BotScore, PlaytestResult } from '../../playtest/result.js';
import { percent } from '../../words.js';
import { maxOf, axisTicks } from '../scale.js';

/** A varied name. The sum of one `offset` from each axis is a point's index in the sweep. */
export interface SweepAxis {
  readonly name: string;
  readonly steps: readonly AxisStep[];
}

export interface AxisStep {
  readonly value: TunableValue;
  readonly label: string;
  readonly offset: number;
}

/** A figure that is plotted. */
export interface Measure {
  readonly title: string;
  readonly tone: string;
  readonly ticks: readonly number[];
  readonly top: number;
  readonly of: (score: BotScore) => number;
  readonly interval?: (score: BotScore) => BotScore['interval'];
  readonly format: (value: number) => string;
}

/** The names with more than one value, those with the most first. Numbers are put in order. */
export function axesOf({ settings, sweep }: PlaytestResult): SweepAxis[] {
  let stride = sweep.length;
  const axes = Object.entries(settings.vary).map(([name, values]) => {
    stride /= values.length;
    const steps = values.map((value, i) => ({ value, label: labelOf(value), offset: i * stride }));
    return { name, steps: isNumeric(steps) ? steps.sort((a, b) => Number(a.value) - Number(b.value)) : steps };
  });
  return axes.sort((a, b) => b.steps.length - a.steps.length).filter(({ steps }, i) => i === 0 || steps.length > 1);
}

export function isNumeric(steps: readonly AxisStep[]): boolean {
  return steps.every(({ value }) => typeof value === 'number');
}

export function measuresOf({ sweep }: PlaytestResult): Measure[] {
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

export function labelOf(value: TunableValue): string {
  return Array.isArray(value) ? `[${value}]` : String(value);
}
