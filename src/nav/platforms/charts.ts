import type { Level } from '../../level/index.js';
import { Chart } from './chart.js';
import { FIGURES, type Figures } from './jumper.js';

interface Shelf {
  readonly revision: number | undefined;
  readonly hash: number;
  /** The latest used first. */
  readonly charts: Chart[];
}

const MOST_CHARTS = 64;

/** By tiles, which a level shares with each actor's own view of it. */
const shelves = new WeakMap<Uint8Array, Shelf>();

/** The chart of a level as it is now, which all bodies with these figures share. */
export function chartOf(level: Level, figures: Figures): Chart {
  let shelf = shelves.get(level.tiles);
  if (!shelf || shelf.revision !== level.revision) {
    shelf = { revision: level.revision, hash: hashOf(level), charts: [] };
    shelves.set(level.tiles, shelf);
  }
  const { charts, hash } = shelf;
  const at = charts.findIndex((each) => FIGURES.every((name) => each.figures[name] === figures[name]));
  if (at === 0) return charts[0];
  const [chart] =
    at > 0 ? charts.splice(at, 1) : [new Chart(level, figures, [hash, ...FIGURES.map((name) => figures[name])].join())];
  if (charts.unshift(chart) > MOST_CHARTS) charts.pop();
  return chart;
}

/** FNV-1a. A trip cannot go by the revision, which a restored world counts afresh. */
function hashOf({ tiles, width }: Level): number {
  let hash = 0x811c9dc5 ^ width;
  for (let i = 0; i < tiles.length; i++) hash = Math.imul(hash ^ tiles[i], 0x01000193);
  return hash >>> 0;
}
