import { stripVTControlCharacters } from 'node:util';
import { paint } from './output.js';

/** A heading, and whether its cells are figures, which line up on the right. */
export type Column = readonly [heading: string, isNumeric?: boolean];

export function columns(heads: readonly Column[], rows: readonly (readonly string[])[]): string {
  const lines = [heads.map(([heading]) => paint.dim(heading)), ...rows];
  const widthOf = (cell = ''): number => stripVTControlCharacters(cell).length;
  const widths = heads.map((_, i) => lines.reduce((widest, cells) => Math.max(widest, widthOf(cells[i])), 0));
  const padded = (cell: string, i: number): string => {
    const gap = ' '.repeat(widths[i] - widthOf(cell));
    return heads[i][1] ? gap + cell : cell + gap;
  };
  return lines.map((cells) => cells.map(padded).join('  ').trimEnd()).join('\n');
}
