// The section of a playtest's report that shows where in the level the hero is hit.
import type { BotResult, LevelMap } from '../playtest/result.js';
import { sumOf } from '../playtest/statistics.js';
import { counted } from '../text.js';
import { heatCells, legend, ramp, swatch } from './charts.js';
import { type Content, html } from './html.js';
import { card, cards, type Section } from './page.js';

type Cells = BotResult['hitCells'];

/** Each sort of thing that a map shows, and how to make its SVG path. */
const TILES: readonly { tone: string; meaning: string; draw: (map: LevelMap) => string }[] = [
  {
    tone: 'wall',
    meaning: 'solid',
    draw: (map) => outline(map, map.slopes ? /#+/g : /[#/]+/g, bar(1)) + slopesOf(map),
  },
  { tone: 'ledge', meaning: 'one-way', draw: (map) => outline(map, /=+/g, bar(0.3)) },
  { tone: 'terrain', meaning: 'terrain', draw: (map) => outline(map, /~+/g, bar(1)) },
  { tone: 'hero', meaning: 'ladder', draw: (map) => outline(map, /H/g, rungs) },
  {
    tone: 'warning',
    meaning: 'hazard',
    draw: (map) => outline(map, /\^/g, (x, y) => `M${x} ${y + 1}l.25 -.8l.25 .8l.25 -.8l.25 .8z`),
  },
  {
    tone: 'route',
    meaning: "a moving platform's range",
    draw: ({ platforms = [] }) => platforms.map(([x, y, width, height]) => bar(height)(x, y, width)).join(''),
  },
];
/** The faintest shade, which keeps a single hit visible. */
const MIN_HEAT = 0.2;
/** The share of the cells that may have far more hits than the rest, such as where a bot stands still. */
const OUTLIER_SHARE = 0.04;
const HEADROOM = 2;

export function hitMap(map: LevelMap | null, bots: readonly BotResult[]): Section | undefined {
  const wereHit = bots.filter(({ hitCells }) => hitCells.length > 0);
  if (!map || wereHit.length === 0) return undefined;
  const tiles = tilesOf(map);
  const all = sumHitCells(wereHit);
  const view = viewBoxOf(map, all);
  const level = html`<g id="level"><rect class="sky" y="${view[1]}" width="100%" height="100%"/>${drawLevel(map)}</g>`;
  const whose = wereHit.length > 1 ? 'All the bots' : wereHit[0].name;
  return {
    title: 'Where the hero is hit',
    note: `Each map is shaded on its own scale, and drawn over the level of the first fight.
      ${map.cell > 1 ? `A cell is ${map.cell} by ${map.cell} tiles.` : ''}`,
    body: [
      legend([
        [ramp('harm', 'few hits', 'most'), ''],
        ...tiles.map(({ tone, meaning }) => [swatch(tone), meaning] as const),
      ]),
      mapCard(whose, view, level, all),
      wereHit.length > 1 &&
        cards(
          'small',
          wereHit.map(({ name, hitCells }) => mapCard(name, view, html`<use href="#level"/>`, hitCells)),
        ),
    ],
  };
}

/** The level's tiles as SVG, in which a unit is one cell of the map. */
export function drawLevel(map: LevelMap): Content {
  return tilesOf(map).map(({ tone, path }) => html`<path class="${tone}" d="${path}"/>`);
}

function tilesOf(map: LevelMap) {
  return TILES.map((tile) => ({ ...tile, path: tile.draw(map) })).filter(({ path }) => path !== '');
}

function mapCard(name: string, view: readonly number[], level: Content, cells: Cells): Content {
  const counts = cells.map(([, , hits]) => hits).sort((a, b) => b - a);
  const [max, usual] = [counts[0], counts[Math.floor(counts.length * OUTLIER_SHARE)]];
  // The cell with the most hits is the brightest, but half of the scale is kept for telling the ordinary cells apart.
  const heatOf = (hits: number): number => (Math.min(hits / usual, 1) + Math.sqrt(hits / max)) / 2;
  const heat = cells.map(([x, y, hits]) => [x, y, MIN_HEAT + (1 - MIN_HEAT) * heatOf(hits)] as const);
  return card(
    html`${name} <small>${counted(sumOf(counts), 'hit')}, up to ${max.toLocaleString('en')} in a cell</small>`,
    html`<svg class="map" role="img" aria-label="Where the hero is hit: ${name}"
      viewBox="${view.join(' ')}">${level}${heatCells(heat, 'harm')}</svg>`,
  );
}

/** The part of the map to show, which leaves out the empty sky. */
function viewBoxOf({ rows }: LevelMap, cells: Cells): [x: number, y: number, width: number, height: number] {
  const highest = rows.findIndex((row, y) => /[^.]/.test(row) || cells.some((cell) => cell[1] === y));
  const top = Math.max(highest - HEADROOM, 0);
  return [0, top, rows[0].length, rows.length - top];
}

type Outline = (x: number, y: number, length: number) => string;

function outline({ rows }: LevelMap, runs: RegExp, draw: Outline): string {
  return rows
    .flatMap((row, y) => [...row.matchAll(runs)].map(({ 0: { length }, index }) => draw(index, y, length)))
    .join('');
}

function bar(thickness: number): Outline {
  return (x, y, length) => `M${x} ${y}h${length}v${thickness}h-${length}z`;
}

function rungs(x: number, y: number): string {
  return `M${x} ${y}m.15 0h.1v.2h.5v-.2h.1v1h-.1v-.2h-.5v.2h-.1zm.1 .3v.4h.5v-.4z`;
}

function slopesOf({ slopes = [] }: LevelMap): string {
  return slopes.map((corners) => `M${corners.join(' ')}z`).join('');
}

function sumHitCells(bots: readonly BotResult[]): Cells {
  const cells = new Map<string, Cells[number]>();
  for (const [x, y, hits] of bots.flatMap(({ hitCells }) => hitCells))
    cells.set(`${x} ${y}`, [x, y, hits + (cells.get(`${x} ${y}`)?.[2] ?? 0)]);
  return [...cells.values()];
}
