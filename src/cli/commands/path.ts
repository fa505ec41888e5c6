import { type Command, InvalidArgumentError } from 'commander';
import type { Level, Point } from '../../level/index.js';
import { rowsOf } from '../../level/internal.js';
import { findPath } from '../../nav/index.js';
import { table } from '../columns.js';
import {
  LEVEL_FILE_HELP,
  levelChoiceHint,
  loadLevel,
  printLevelNotes,
  type RuleFlags,
  withRuleOptions,
} from '../level-file.js';
import { paint, print } from '../output.js';

interface PathFlags extends RuleFlags {
  readonly from: Point;
  readonly to: Point;
  readonly json?: boolean;
}

const MAX_DRAWN = { width: 120, height: 60 };

export function addPath(program: Command): void {
  const command = program
    .command('path')
    .description('find the shortest 8-way route, cutting no corners')
    .argument('<level>', LEVEL_FILE_HELP)
    .requiredOption('--from <x,y>', "a tile's column and row, from 0", parseTile)
    .requiredOption('--to <x,y>', "a tile's column and row, from 0", parseTile);
  withRuleOptions(command).option('--json', 'print the result as JSON').action(path);
}

function parseTile(text: string): Point {
  const [, x, y] = /^\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*$/.exec(text) ?? [];
  if (x === undefined) throw new InvalidArgumentError('Give a column and a row, such as 3,12.');
  return { x: Number(x), y: Number(y) };
}

async function path(file: string, { from, to, json, ...rules }: PathFlags): Promise<void> {
  const level = await loadLevel(file, rules);
  printLevelNotes(level.name, level.notes ?? [], ...levelChoiceHint(file, level));
  const { status, reason, length, points } = findPath(level, from, to);
  const found = status === 'complete';
  const tiles = found ? points.map(({ x, y }) => [Math.floor(x), Math.floor(y)]) : [];
  if (json) print(JSON.stringify({ found, length: found ? length : null, points: tiles, reason: reason ?? null }));
  else if (!found) print(`${paint.yellow('No path')}: ${reason}.`);
  else {
    const steps = String(tiles.length - 1);
    const summary = await table([
      ['length', length.toFixed(2)],
      ['steps', steps],
    ]);
    print(drawRoute(level, tiles) + summary);
  }
}

function drawRoute(level: Level, route: readonly number[][]): string {
  if (level.width > MAX_DRAWN.width || level.height > MAX_DRAWN.height) return '';
  const rows = rowsOf(level).map((row) => [...row]);
  for (const [x, y] of route) rows[y][x] = paint.green('o');
  return rows.map((row) => `${row.join('')}\n`).join('');
}
