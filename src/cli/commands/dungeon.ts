import { basename, extname } from 'node:path';
import { type Command, Option } from 'commander';
import { refuse } from '../../core/index.js';
import {
  type Dungeon,
  type DungeonOptions,
  dungeonObjects,
  dungeonSvg,
  generateDungeon,
  routeBetween,
  type Scatter,
} from '../../dungeon/index.js';
import { dungeonRows } from '../../dungeon/internal.js';
import { tilesetImage, toTiledMap } from '../../formats/index.js';
import { anyNumber, wholeUpTo } from '../options.js';
import { paint } from '../output.js';
import { checkOutputs, writeFile } from '../output-file.js';

interface DungeonFlags extends Omit<DungeonOptions, 'scatter'> {
  readonly scatter?: 'grid' | 'physics';
  readonly count?: number;
  readonly out?: string;
  readonly json?: boolean;
}

const MAX_SEEDS = 1_000_000;

export function addDungeon(program: Command): void {
  // The generator knows the limits, and names them.

  program
    .command('dungeon')
    .description('generate a floor of rooms and corridors')
    .option('--seed <n>', 'the seed of every random choice (default: 1)', anyNumber)
    .option('--rooms <n>', 'how many rooms, up to 10000 (default: 15)', anyNumber)
    .option('--loops <share>', 'the share of spare edges that become corridors too (default: 0.15)', anyNumber)
    .option('--cull <share>', 'the share of candidate rooms that is dropped (default: 0.4)', anyNumber)
    .option('--spread <tiles>', 'the length of the line on which rooms start (default: 0)', anyNumber)
    .option('--corridor-width <tiles>', 'how wide corridors are (default: 2)', anyNumber)
    .option('--min-side <tiles>', "a room's shortest side (default: 4)", anyNumber)
    .option('--max-side <tiles>', "a room's longest side (default: 10)", anyNumber)
    .addOption(new Option('--scatter <way>', 'how rooms are moved apart (default: grid)').choices(['grid', 'physics']))
    .option('--count <k>', 'print one line for each of k seeds in a row', wholeUpTo(MAX_SEEDS))
    .addOption(new Option('--out <file>', 'write a Tiled map (.tmj) or a picture (.svg)').conflicts('count'))
    .option('--json', 'print the result as JSON')
    .action(dungeon);
}

async function dungeon({ seed = 1, scatter: method, count, out, json, ...options }: DungeonFlags): Promise<void> {
  const write = out === undefined ? undefined : writerTo(out);
  if (count !== undefined && Number.isSafeInteger(seed) && count - 1 > Number.MAX_SAFE_INTEGER - seed)
    refuse('argument', '--count', `the seeds would pass ${Number.MAX_SAFE_INTEGER}. Start from a lower --seed.`);
  const scatter = method === 'physics' ? await loadPhysicsScatter() : undefined;

  for (let i = 0; i < (count ?? 1); i++) {
    const floor = generateDungeon({ ...options, seed: seed + i, scatter });
    const written = write?.(floor);
    const picture = json || count || written ? [] : drawDungeon(floor);
    const lines = json ? [asJson(floor)] : [...picture, summaryOf(floor), ...(written ? [`Wrote ${written}.`] : [])];
    if (!(await printAndWait(lines.join('\n')))) return;
  }
}

async function loadPhysicsScatter(): Promise<Scatter> {
  const { loadPhysics, physicsScatter } = await import('../../physics/index.js');
  await loadPhysics();
  return physicsScatter;
}

/**
 * Checks the file before any work is done. The returned function writes a dungeon there, and returns the names of the
 * files that it wrote.
 */
function writerTo(file: string): (floor: Dungeon) => string {
  const extension = extname(file).toLowerCase();
  if (extension !== '.svg' && extension !== '.tmj')
    refuse('argument', `--out ${file}`, 'end the name in .tmj for a Tiled map, or in .svg for a picture.');
  const image = extension === '.tmj' ? `${file.slice(0, -extension.length)}.tiles.png` : undefined;
  checkOutputs([file, image], []);
  return (floor) => {
    if (image === undefined) {
      writeFile(file, dungeonSvg(floor));
      return file;
    }
    writeFile(image, tilesetImage(floor.level));
    writeFile(file, toTiledMap(floor.level, { image: basename(image), objects: dungeonObjects(floor) }));
    return `${file} and ${image}`;
  };
}

/**
 * Prints a line, and waits if the reader is slow. Returns false if the write failed, as it does once a reader such as
 * `head` has closed the pipe.
 */
async function printAndWait(text: string): Promise<boolean> {
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
    process.stdout.write(`${text}\n`, done),
  );
  return !error;
}

function asJson(floor: Dungeon): string {
  const { seed, level, rooms, links, doors, start, exit } = floor;
  const { width, height } = level;
  return JSON.stringify({ seed, width, height, tiles: dungeonRows(floor), rooms, links, doors, start, exit });
}

function drawDungeon(floor: Dungeon): string[] {
  const colourOf = (run: string): string =>
    run[0] === '#' ? paint.dim(run) : run[0] === '+' ? paint.yellow(run) : paint.bold(paint.green(run));
  return dungeonRows(floor).map((row) => row.trimEnd().replace(/#+|\++|[@>]/g, colourOf));
}

function summaryOf(floor: Dungeon): string {
  const { seed, level, rooms, links, start, exit } = floor;
  const counted = ({ length }: readonly unknown[], what: string): string =>
    `${length} ${what}${length === 1 ? '' : 's'}`;
  const route = routeBetween(floor, start, exit);
  return (
    `seed ${seed}: ${level.width} by ${level.height} tiles, ${counted(rooms, 'room')}, ${counted(links, 'link')}; ` +
    `start to exit ${route.length.toFixed(1)} tiles, through ${counted(route.rooms, 'room')}`
  );
}
