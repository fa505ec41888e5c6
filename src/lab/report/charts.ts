// SVG charts for the reports. They are laid out in percentages, so they fill any width while their text and lines keep
// their size.
import { stripFloatNoise } from '../playtest/statistics.js';
import { type Content, html, type Markup } from './html.js';

/** A label, and its position along an axis: from 0 at the left or the bottom, to 1. */
export type AxisTick = readonly [at: number, label: string];

interface Plot {
  /** Describes the chart to a screen reader. */
  readonly label: string;
  readonly height: number;
  readonly xAxis: readonly AxisTick[];
  readonly yAxis: readonly AxisTick[];
  readonly xName?: string;
  readonly yName?: string;
  /** Shapes in a box of `units`, which is stretched over the plot. The default box is 100 by 100. */
  readonly shapes: Content;
  readonly units?: readonly [width: number, height: number];
  /** Drawn over the shapes, and not stretched. */
  readonly marks?: Content;
}

export const SERIES_STYLES = 8;
const MAX_LABEL_LENGTH = 12;

export function plot({ label, height, xAxis, yAxis, xName, yName, shapes, units, marks }: Plot): Markup {
  const gutter = Math.max(0, ...yAxis.map(([, text]) => shortened(text).length));
  const room = xAxis.length > 1 ? Math.max(Math.floor(48 / xAxis.length), 5) : MAX_LABEL_LENGTH;
  return html`${yName && html`<p class="axis">↑ ${yName}</p>`}
    <div class="plot" style="padding-left:${gutter + 1.5}ch">
    <svg role="img" aria-label="${label}" width="100%" height="${height}">
      ${yAxis.map(
        ([at, text]) => html`<line class="rule" x2="100%" y1="${cssPercent(1 - at)}" y2="${cssPercent(1 - at)}"/>
          <text x="-7" y="${cssPercent(1 - at)}" dy=".35em" text-anchor="end">${shortened(text)}</text>`,
      )}
      ${xAxis.map(
        ([at, text]) =>
          html`<text x="${cssPercent(at)}" y="100%" dy="16" text-anchor="middle">${shortened(text, room)}</text>`,
      )}
      <svg viewBox="0 0 ${(units ?? [100, 100]).join(' ')}" preserveAspectRatio="none">${shapes}</svg>${marks}
    </svg></div>
    ${xName && html`<p class="axis across">${xName} →</p>`}`;
}

/** A bar that is filled to a fraction of its length, with SVG `marks` over it. */
export function bar(fraction: number, tone: string, marks?: Content): Markup {
  return html`<svg class="bar" aria-hidden="true"><rect class="track" width="100%" height="100%" rx="2"/><rect
    class="${tone}" width="${cssPercent(fraction)}" height="100%" rx="2"/>${marks}</svg>`;
}

/** A line across a bar. */
export function notch(fraction: number, tone = ''): Markup {
  return html`<line class="notch ${tone}" x1="${cssPercent(fraction)}" x2="${cssPercent(fraction)}" y1="-20%" y2="120%"/>`;
}

/** Rows of a name, a bar and a value. */
export function barList(rows: readonly (readonly [name: string, bar: Content, value: Content])[]): Markup {
  return html`<div class="bars">${rows.map(
    ([name, drawn, value]) => html`<span>${name}</span><span>${drawn}</span><span>${value}</span>`,
  )}</div>`;
}

export function legend(entries: readonly (readonly [sample: Content, meaning: Content])[]): Markup {
  return html`<ul class="legend">${entries.map(([sample, meaning]) => html`<li>${sample}${meaning}</li>`)}</ul>`;
}

export function swatch(tone: string): Markup {
  return html`<svg width="12" height="12" aria-hidden="true"><rect class="${tone}" width="12" height="12" rx="2"/></svg>`;
}

/** A colour's scale, from its faintest to its fullest. */
export function ramp(tone: string, low: string, high: string): Markup {
  return html`<span class="ramp">${low}<i class="${tone}"></i>${high}</span>`;
}

/** Shortens a long label. Numbers are left whole, because a shortened number would be read as a different one. */
function shortened(text: string, max = MAX_LABEL_LENGTH): string {
  const letters = [...text];
  return letters.length > max && Number.isNaN(Number(text)) ? `${letters.slice(0, max - 1).join('')}…` : text;
}

const SHADES = 20;

/**
 * Cells of one unit, shaded by a heat from 0 to 1. All the cells of one shade share a path, which keeps large maps
 * small.
 */
export function heatCells(cells: readonly (readonly [x: number, y: number, heat: number])[], tone: string): Markup {
  const paths = new Array<string>(SHADES + 1).fill('');
  // A line of no length draws only its cap, which the style makes square or round.
  for (const [x, y, heat] of cells) paths[Math.round(heat * SHADES)] += `M${x} ${y}h0`;
  return html`<g class="${tone}" transform="translate(.5 .5)">${paths.map(
    (path, shade) => path && html`<path class="cells" style="--heat:${cssPercent(shade / SHADES)}" d="${path}"/>`,
  )}</g>`;
}

const MAX_AXIS_STEPS = 5;

/** Round numbers for an axis, from 0 up to the first that is at least `max`. */
export function axisTicks(max: number): number[] {
  if (!(max > 0)) return [0, 1];
  const exponent = (max / MAX_AXIS_STEPS).toExponential().split('e')[1];
  const steps = [1, 2, 5, 10].map((digit) => Number(`${digit}e${exponent}`));
  const step = steps.find((each) => stripFloatNoise(max / each) <= MAX_AXIS_STEPS) as number;
  return Array.from({ length: Math.ceil(stripFloatNoise(max / step)) + 1 }, (_, i) => stripFloatNoise(i * step));
}

/** At most `max` of the items, evenly spread, including the first and the last. */
export function sampleEvenly<T>(items: readonly T[], max: number): readonly T[] {
  if (items.length <= max) return items;
  return Array.from({ length: max }, (_, i) => items[Math.round((i * (items.length - 1)) / (max - 1))]);
}

/** The largest value, or 0 for an empty list. Unlike `Math.max`, it takes a list of any length. */
export function maxOf(values: readonly number[]): number {
  return values.reduce((max, value) => Math.max(max, value), 0);
}

/** A fraction in hundredths, with as many digits as a screen can show. */
export function hundredths(fraction: number): number {
  return Math.round(fraction * 10_000) / 100;
}

/** A fraction as a length in CSS or SVG. */
export function cssPercent(fraction: number): string {
  return `${hundredths(fraction)}%`;
}
