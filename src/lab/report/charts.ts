// Charts are placed in percentages, so they fill any width while their text and lines keep their size.
import { type Content, html, type Markup } from './html.js';
import { cssPercent } from './scale.js';

/** A label, and how far along its axis it is: from 0 at the left or the bottom, to 1. */
export type AxisTick = readonly [at: number, label: string];

interface Plot {
  /** For those who cannot see it. */
  readonly label: string;
  readonly height: number;
  readonly xAxis: readonly AxisTick[];
  readonly yAxis: readonly AxisTick[];
  readonly xName?: string;
  readonly yName?: string;
  /** Shapes in a box of this many units, which is stretched over the plot. The default is 100 by 100. */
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

/** Rows of a name, a bar and a figure. */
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

/** A cut number would be read as another, so only words are cut. */
function shortened(text: string, max = MAX_LABEL_LENGTH): string {
  const letters = [...text];
  return letters.length > max && Number.isNaN(Number(text)) ? `${letters.slice(0, max - 1).join('')}…` : text;
}
