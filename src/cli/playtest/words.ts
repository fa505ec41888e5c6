import { stripVTControlCharacters } from 'node:util';
import colors from 'picocolors';
import type { TunableValues } from '../../lab/index.js';
import { paint } from '../output.js';

export const paintErrors = colors.createColors(colors.isColorSupported && process.stderr.isTTY === true);

/** A heading, and whether its cells are figures, which line up on the right. */
export type Column = readonly [heading: string, isFigure?: boolean];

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

/** Only none is 0%, and only all is 100%. */
export function percent(rate: number): string {
  if (rate > 0 && rate < 0.005) return '<1%';
  return rate < 1 && rate >= 0.995 ? '>99%' : `${Math.round(rate * 100)}%`;
}

export function percentRange([low, high]: readonly [number, number]): string {
  return `${Math.round(low * 100)}–${Math.round(high * 100)}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** As `--set` takes them. */
export function assignments(values: TunableValues): string[] {
  return Object.entries(values).map(([name, value]) => `${name}=${value}`);
}
