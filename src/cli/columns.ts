// Lines text up in columns, by the width that the text takes in a terminal. A Chinese character or an emoji takes two
// cells there, and a combining accent or a colour code takes none.
import { paint } from './output.js';

/** A heading, and whether the column holds numbers, which line up on the right. */
export type Column = readonly [heading: string, isNumeric?: boolean];

type Row = readonly string[];

/** Formats rows under dimmed headings. A row may have fewer cells than there are headings. */
export async function columns(heads: readonly Column[], rows: readonly Row[]): Promise<string> {
  const lines = await padCells([heads.map(([heading]) => paint.dim(heading)), ...rows], (column) => heads[column][1]);
  return lines.map((cells) => cells.join('  ').trimEnd()).join('\n');
}

/** Formats rows of a dimmed label and a value, with the values lined up. */
export async function table(rows: readonly (readonly [label: string, value: string])[]): Promise<string> {
  const labels = await padCells(rows.map(([label]) => [label]));
  return rows.map(([, value], i) => `${paint.dim(labels[i][0])}  ${value}`).join('\n');
}

/** Pads each cell to the width of its column. The first row must have a cell in every column. */
async function padCells(rows: readonly Row[], isRightAligned?: (column: number) => unknown): Promise<Row[]> {
  // The package takes about 45 ms to load, which a command that prints no table should not wait for.
  const { default: widthOf } = await import('string-width');
  const widths = rows[0].map((_, i) => rows.reduce((widest, cells) => Math.max(widest, widthOf(cells[i] ?? '')), 0));
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat(widths[column] - widthOf(cell));
    return isRightAligned?.(column) ? gap + cell : cell + gap;
  };
  return rows.map((cells) => cells.map(pad));
}
