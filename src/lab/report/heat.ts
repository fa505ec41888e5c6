import { html, type Markup } from './html.js';
import { cssPercent } from './scale.js';

const SHADES = 20;

/** Cells of one unit, shaded by a heat from 0 to 1. One path holds all of a shade, which keeps large maps small. */
export function heatCells(cells: readonly (readonly [x: number, y: number, heat: number])[], tone: string): Markup {
  const paths = new Array<string>(SHADES + 1).fill('');
  // A line of no length draws only its cap, which the style makes square or round.
  for (const [x, y, heat] of cells) paths[Math.round(heat * SHADES)] += `M${x} ${y}h0`;
  return html`<g class="${tone}" transform="translate(.5 .5)">${paths.map(
    (path, shade) => path && html`<path class="cells" style="--heat:${cssPercent(shade / SHADES)}" d="${path}"/>`,
  )}</g>`;
}
