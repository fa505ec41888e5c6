// Asks a game where its terrains are, such as water, so that brains can sense them and paths can avoid them.
import { inArgument } from '../core/index.js';
import { Tile } from '../level/index.js';
import {
  BUILT_IN_TILES,
  expectNotBuiltInTile,
  FIRST_SPARE_LETTER,
  MAX_TERRAINS,
  type Terrain,
} from '../level/internal.js';
import type { FoesOptions } from './api.js';
import type { Grid } from './pixels.js';

type Test = (x: number, y: number) => boolean;

export class TerrainTests {
  /** The terrains of the host's level, in the order of their tile numbers. */
  readonly list: readonly Terrain[];
  private readonly tests: readonly Test[];

  constructor(given: FoesOptions<unknown>['terrains'], place: string) {
    const entries = Object.entries(inArgument.record(given ?? {}, place));
    inArgument.list(entries, place, MAX_TERRAINS);
    for (const [name] of entries) expectNotBuiltInTile(name, place);
    this.list = entries.map(([name], i) => ({ name, letter: String.fromCharCode(FIRST_SPARE_LETTER + i) }));
    this.tests = entries.map(([name, test]) => inArgument.function(test as Test, `${place}.${name}`));
  }

  /** The first terrain that is at the middle of an open tile. */
  tileAt({ left, top, tileWidth, tileHeight }: Grid, column: number, row: number): Tile {
    const { tests } = this;
    for (let i = 0; i < tests.length; i++)
      if (tests[i](left + (column + 0.5) * tileWidth, top + (row + 0.5) * tileHeight)) return BUILT_IN_TILES.length + i;
    return Tile.empty;
  }
}
