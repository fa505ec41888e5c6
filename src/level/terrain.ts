import { inDefinition } from '../core/index.js';
import { BUILT_IN, codeAt, FIRST_TERRAIN, type Level, type Spawn, Tile } from './level.js';

const MOST_TERRAINS = 256 - FIRST_TERRAIN;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/**
 * A copy of a level in which some letters are terrain and not spawns: `withTerrain(level, { '~': 'water' })`.
 * A spawn hides its own tile, so that takes the terrain that lies all round it.
 */
export function withTerrain(level: Level, legend: Readonly<Record<string, string>>): Level {
  const terrains = [...(level.terrains ?? [])];
  for (const [letter, name] of Object.entries(inDefinition.record(legend, 'terrain'))) {
    if (!/^[^#=.@\s]$/.test(letter)) inDefinition.wrong(letter, 'terrain', 'one character other than #, =, . and @');
    if (BUILT_IN.includes(name as string))
      inDefinition.wrong(name, `terrain › ${letter}`, 'a name other than empty, solid and oneWay');
    if (!terrains.some((known) => known.letter === letter))
      terrains.push({ letter, name: inDefinition.name(name, `terrain › ${letter}`) });
  }
  inDefinition.list(terrains, 'terrain', MOST_TERRAINS);
  const codes = new Map(terrains.map(({ letter }, i) => [letter, FIRST_TERRAIN + i]));
  const tiles = level.tiles.slice();
  const cellOf = ({ x, y }: Spawn): [column: number, row: number] => [Math.floor(x), Math.ceil(y) - 1];
  const indexOf = ([column, row]: readonly number[]): number => row * level.width + column;
  const spawns = level.spawns.filter((spawn) => !codes.has(spawn.type));
  for (const spawn of level.spawns)
    if (codes.has(spawn.type)) tiles[indexOf(cellOf(spawn))] = codes.get(spawn.type) as number;

  const result = { name: level.name, width: level.width, height: level.height, tiles, spawns, terrains };
  const hidden = new Set(spawns.map((spawn) => indexOf(cellOf(spawn))));
  for (const [column, row] of spawns.map(cellOf)) {
    const around = SIDES.map(([dx, dy]) => [column + dx, row + dy])
      .filter((cell) => cell[1] >= 0 && cell[1] < level.height && !hidden.has(indexOf(cell)))
      .map(([x, y]) => codeAt(result, x, y))
      .filter((tile) => tile !== Tile.solid);
    const isSurrounded = around.length >= 2 && around.every((tile) => tile >= FIRST_TERRAIN && tile === around[0]);
    if (isSurrounded && codeAt(result, column, row) === Tile.empty) tiles[indexOf([column, row])] = around[0];
  }
  return result;
}
