// Charts are placed in percentages, so they fill any width while their text and lines keep their size.
import { type Content, html, type Markup } from './html.js';
import { share } from './scale.js';

/** A label, and how far along its axis it is: from 0 at the left or the bottom, to 1. */
export type Tick = readonly [at: number, label: string];

interface Plot {
  /** For those who cannot see it. */
  readonly label: string;
  readonly height: number;
  readonly across: readonly Tick[];
  readonly up: readonly Tick[];
  readonly acrossName?: string;
  readonly upName?: string;
  /** Shapes in a box of this many units, which is stretched over the plot. The default is 100 by 100. */
  readonly shapes: Content;
  readonly units?: readonly [width: number, height: number];
  /** Drawn over the shapes, and not stretched. */
  readonly marks?: Content;
}

export const SERIES_STYLES = 8;
const LONGEST_LABEL = 12;

export function plot({ label, height, across, up, acrossName, upName, shapes, units, marks }: Plot): Markup {
  const gutter = Math.max(0, ...up.map(([, text]) => shortened(text).length));
  const room = across.length > 1 ? Math.max(Math.floor(48 / across.length), 5) : LONGEST_LABEL;
  return html`${upName && html`<p class="axis">↑ ${upName}</p>`}
    <div class="plot" style="padding-left:${gutter + 1.5}ch">
    <svg role="img" aria-label="${label}" width="100%" height="${height}">
      ${up.map(
        ([at, text]) => html`<line class="rule" x2="100%" y1="${share(1 - at)}" y2="${share(1 - at)}"/>
          <text x="-7" y="${share(1 - at)}" dy=".35em" text-anchor="end">${shortened(text)}</text>`,
      )}
      ${across.map(
        ([at, text]) =>
          html`<text x="${share(at)}" y="100%" dy="16" text-anchor="middle">${shortened(text, room)}</text>`,
      )}
      <svg viewBox="0 0 ${(units ?? [100, 100]).join(' ')}" preserveAspectRatio="none">${shapes}</svg>${marks}
    </svg></div>
    ${acrossName && html`<p class="axis across">${acrossName} →</p>`}`;
}

/** A bar that is filled to a fraction of its length, with SVG `marks` over it. */
export function bar(fraction: number, tone: string, marks?: Content): Markup {
  return html`<svg class="bar" aria-hidden="true"><rect class="track" width="100%" height="100%" rx="2"/><rect
    class="${tone}" width="${share(fraction)}" height="100%" rx="2"/>${marks}</svg>`;
}

/** A line across a bar. */
export function notch(fraction: number, tone = ''): Markup {
  return html`<line class="notch ${tone}" x1="${share(fraction)}" x2="${share(fraction)}" y1="-20%" y2="120%"/>`;
}

/** Rows of a name, a bar and a figure. */
export function barList(rows: readonly (readonly [name: string, bar: Content, figure: Content])[]): Markup {
  return html`<div class="bars">${rows.map(
    ([name, drawn, figure]) => html`<span>${name}</span><span>${drawn}</span><span>${figure}</span>`,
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
function shortened(text: string, most = LONGEST_LABEL): string {
  const letters = [...text];
  return letters.length > most && Number.isNaN(Number(text)) ? `${letters.slice(0, most - 1).join('')}…` : text;
}
