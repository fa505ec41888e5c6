// Counts where the hero is hit, on a grid of cells that is coarse enough to keep a result small.
import { type Level, type Point, Tile } from '../../level/index.js';
import { blocksInTile, codeAt, platformTracksOf, terrainAt } from '../../level/internal.js';
import type { BotResult, LevelMap } from './result.js';
import { addCount, type Counts } from './tally.js';

const MAX_CELLS = 128;
const LETTERS: Readonly<Record<Tile, string>> = { [Tile.empty]: '.', [Tile.solid]: '#', [Tile.oneWay]: '=' };

/** Shrinks a level to a map in which each cell shows the tile at its centre. */
export function levelMapOf(level: Level): LevelMap {
  const cell = cellSize(level);
  const middles = (tiles: number): number[] =>
    Array.from({ length: Math.ceil(tiles / cell) }, (_, i) => clampIndex(i * cell + Math.floor(cell / 2), tiles));
  const columns = middles(level.width);
  const rows = middles(level.height).map((row) => columns.map((column) => letterAt(level, column, row)).join(''));
  const slopes =
    cell === 1
      ? rows.flatMap((text, row) =>
          [...text].flatMap((letter, column) => (letter === '/' ? outlinesAt(level, column, row) : [])),
        )
      : [];
  const platforms = platformTracksOf(level).map(
    ({ bounds: { left, top, right, bottom } }) =>
      [left / cell, top / cell, (right - left) / cell, (bottom - top) / cell] as const,
  );
  return { cell, rows, ...(slopes.length > 0 && { slopes }), ...(platforms.length > 0 && { platforms }) };
}

function letterAt(level: Level, column: number, row: number): string {
  const { shape, ladder, damage } = terrainAt(level, column, row) ?? {};
  return LETTERS[codeAt(level, column, row)] ?? (shape ? '/' : ladder ? 'H' : damage ? '^' : '~');
}

function outlinesAt(level: Level, column: number, row: number): number[][] {
  return blocksInTile(level, column, row).map(({ left, top, right, bottom, corners }) => {
    const { topLeft = top, topRight = top, bottomLeft = bottom, bottomRight = bottom } = corners ?? {};
    return [left, topLeft, right, topRight, right, bottomRight, left, bottomLeft].map((n) => Math.round(n * 100) / 100);
  });
}

/** The number of the cell that holds a point, or is nearest to it. */
export function cellAt(level: Level, { x, y }: Point): number {
  const cell = cellSize(level);
  return Math.floor(clampIndex(y, level.height) / cell) * MAX_CELLS + Math.floor(clampIndex(x, level.width) / cell);
}

export function hitCellsOn(map: LevelMap, hitCells: Counts): BotResult['hitCells'] {
  const onMap: Counts = {};
  // Another seed may have made a larger level than the one that is drawn.
  for (const [cell, hits] of Object.entries(hitCells)) {
    const [column, row] = columnAndRow(cell);
    addCount(onMap, clampIndex(row, map.rows.length) * MAX_CELLS + clampIndex(column, map.rows[0].length), hits);
  }
  return Object.entries(onMap).map(([cell, hits]) => [...columnAndRow(cell), hits]);
}

function columnAndRow(cell: string): [number, number] {
  return [Number(cell) % MAX_CELLS, Math.floor(Number(cell) / MAX_CELLS)];
}

function cellSize({ width, height }: Level): number {
  return Math.ceil(Math.max(width, height) / MAX_CELLS);
}

function clampIndex(index: number, length: number): number {
  return Math.min(Math.max(index, 0), length - 1);
}
