import type { BotResult, LevelMap } from '../../playtest/index.js';
import { sumOf } from '../../playtest/internal.js';
import { legend, ramp, swatch } from '../charts.js';
import { heatCells } from '../heat.js';
import { type Content, html } from '../html.js';
import { card, cards, type Section } from '../page.js';
import { greatest } from '../scale.js';
import { counted } from '../words.js';

type Cells = BotResult['hitCells'];

const TILES = [
  { runs: /#+/g, tone: 'wall', thickness: 1, meaning: 'solid' },
  { runs: /=+/g, tone: 'ledge', thickness: 0.3, meaning: 'one-way' },
  { runs: /~+/g, tone: 'water', thickness: 1, meaning: 'terrain' },
];
/** So that a single hit can be seen. */
const FAINTEST = 0.2;

export function hitMap(map: LevelMap | null, bots: readonly BotResult[]): Section | undefined {
  const wereHit = bots.filter(({ hitCells }) => hitCells.length > 0);
  if (!map || wereHit.length === 0) return undefined;
  const tiles = TILES.map((tile) => ({ ...tile, path: outline(map, tile) })).filter(({ path }) => path !== '');
  const level = tiles.map(({ tone, path }) => html`<path class="${tone}" d="${path}"/>`);
  const whose = wereHit.length > 1 ? 'All the bots' : wereHit[0].name;
  return {
    title: 'Where the hero is hit',
    note: `Each map is shaded against its own worst cell, over the level of the first fight.
      ${map.cell > 1 ? `A cell is ${map.cell} by ${map.cell} tiles.` : ''}`,
    body: [
      legend([
        [ramp('harm', 'few hits', 'most'), ''],
        ...tiles.map(({ tone, meaning }) => [swatch(tone), meaning] as const),
      ]),
      figure(whose, map, html`<g id="level">${level}</g>`, together(wereHit)),
      wereHit.length > 1 &&
        cards(
          'small',
          wereHit.map(({ name, hitCells }) => figure(name, map, html`<use href="#level"/>`, hitCells)),
        ),
    ],
  };
}

function figure(name: string, { rows }: LevelMap, level: Content, cells: Cells): Content {
  const counts = cells.map(([, , hits]) => hits);
  const most = greatest(counts);
  // Without the root, a spot where a bot stands still would outshine the rest.
  const heat = cells.map(([x, y, hits]) => [x, y, FAINTEST + (1 - FAINTEST) * Math.sqrt(hits / most)] as const);
  return card(
    html`${name} <small>${counted(sumOf(counts), 'hit')}, up to ${most.toLocaleString('en')} in a cell</small>`,
    html`<svg class="map" role="img" aria-label="Where the hero is hit: ${name}"
      viewBox="0 0 ${rows[0].length} ${rows.length}">${level}${heatCells(heat, 'harm')}</svg>`,
  );
}

function outline({ rows }: LevelMap, { runs, thickness }: (typeof TILES)[number]): string {
  return rows
    .flatMap((row, y) =>
      [...row.matchAll(runs)].map(({ 0: { length }, index }) => `M${index} ${y}h${length}v${thickness}h-${length}z`),
    )
    .join('');
}

function together(bots: readonly BotResult[]): Cells {
  const cells = new Map<string, Cells[number]>();
  for (const [x, y, hits] of bots.flatMap(({ hitCells }) => hitCells))
    cells.set(`${x} ${y}`, [x, y, hits + (cells.get(`${x} ${y}`)?.[2] ?? 0)]);
  return [...cells.values()];
}
