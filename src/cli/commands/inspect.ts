import type { Command } from 'commander';
import type { MapLevel, SheetOptions } from '../../formats/index.js';
import { decodeText, detectFormat, parseAddress, readAnimations, readLevels } from '../../formats/internal.js';
import { counted } from '../../lab/internal.js';
import { type Clip, type Note, Tile } from '../../level/index.js';
import { FIRST_TERRAIN, labelOfSpawn, type TerrainRules } from '../../level/internal.js';
import { columns, table } from '../columns.js';
import { diskReader, givenRules, type RuleFlags, withRuleOptions } from '../level-file.js';
import { anyNumber } from '../options.js';
import { paint, print, printable } from '../output.js';

type SheetFlags = Pick<SheetOptions, 'fps' | 'sprite' | 'firstFrame'>;

interface InspectFlags extends RuleFlags, SheetFlags {
  readonly json?: boolean;
}

const ASSUMED_FPS = 10;

export function addInspect(program: Command): void {
  withRuleOptions(
    program
      .command('inspect')
      .description('show what foekit reads in a level or animation file')
      .argument('<file>', 'a level of any format, or the JSON of an Aseprite or TexturePacker sheet'),
  )
    .option('--fps <n>', `the frame rate of a TexturePacker atlas (default: ${ASSUMED_FPS})`, anyNumber)
    .option('--sprite <name>', 'read one sprite of a sheet that holds several')
    .option('--first-frame <n>', "the sprite's number, from 0, for a sheet's first frame", anyNumber)
    .option('--json', 'print the result as JSON')
    .action(inspect);
}

async function inspect(given: string, { json, fps, sprite, firstFrame, ...rules }: InspectFlags): Promise<void> {
  const facts = await inspected(given, rules, { fps, sprite, firstFrame });
  if (json) print(JSON.stringify(facts));
  else if ('levels' in facts) print((await Promise.all(facts.levels.map(describeLevel))).join('\n\n'));
  else print(await describeSprite(facts));
}

type Inspection = { readonly format: string } & (
  | { readonly levels: readonly ReturnType<typeof levelFacts>[] }
  | ReturnType<typeof spriteFacts>
);

export async function inspected(given: string, rules: RuleFlags, sheetFlags: SheetFlags = {}): Promise<Inspection> {
  const { file } = parseAddress(given);
  const read = diskReader();
  const text = decodeText((await read(file)) as Uint8Array);
  const wantsLevel = given !== file || Object.keys(givenRules(rules)).length > 0;
  // The regular expression is a quick first test, which saves parsing a large map twice.
  if (!wantsLevel && /"frames"\s*:/.test(text) && ['aseprite', 'atlas'].includes(detectFormat(text, file).format))
    return spriteFacts(text, file, sheetFlags);
  const levels = await readLevels(given, (path) => (path === file ? text : read(path)), rules);
  return { format: levels[0].format, levels: levels.map(levelFacts) };
}

function levelFacts(level: MapLevel) {
  const { title, name, width, height, tileSize, origin, layers, objects, tiles, spawns, notes = [] } = level;
  const { terrains = [], platforms = [] } = level;
  const counts = new Uint32Array(FIRST_TERRAIN + terrains.length);
  for (const tile of tiles) counts[tile]++;
  const countWith = (rule: keyof TerrainRules): number =>
    terrains.reduce((sum, terrain, i) => sum + (terrain[rule] ? counts[FIRST_TERRAIN + i] : 0), 0);
  return {
    ...{ name: title, address: name, width, height, tileSize, origin, layers, objects },
    ...{ solid: counts[Tile.solid], oneWay: counts[Tile.oneWay] },
    ...{ slopes: countWith('shape'), ladders: countWith('ladder'), hazards: countWith('damage') },
    ...{ platforms, spawns, notes },
  };
}

async function describeLevel(level: ReturnType<typeof levelFacts>): Promise<string> {
  const { name, width, height, tileSize, layers, objects, solid, oneWay, spawns, notes } = level;
  const types = new Map<string, number>();
  for (const spawn of spawns) {
    const label = labelOfSpawn(spawn) || 'unnamed';
    types.set(label, (types.get(label) ?? 0) + 1);
  }
  const listed = (counts: readonly (readonly [string, number])[]): string =>
    printable(counts.map(([label, count]) => `${label} (${count})`).join(', '));
  const { slopes, ladders, hazards, platforms } = level;
  const others = Object.entries({ slope: slopes, ladder: ladders, hazard: hazards }).filter(([, count]) => count > 0);
  const rows: [string, string][] = [
    [
      'size',
      `${width} by ${height} tiles${tileSize.width > 1 ? ` of ${tileSize.width} by ${tileSize.height} pixels` : ''}`,
    ],
    ['tiles', [`${solid} solid, ${oneWay} one-way`, ...others.map(([sort, count]) => `${count} ${sort}`)].join(', ')],
    ['layers', listed(layers.map((layer) => [layer.name, layer.filled])) || 'none'],
    ['objects', types.size > 0 ? `${objects}: ${listed([...types])}` : String(objects)],
  ];
  if (platforms.length > 0) rows.push(['platforms', `${platforms.length} moving`]);
  return [paint.bold(printable(name)), await table(rows), ...noteLines(notes)].join('\n');
}

/**
 * A tag's `frames` and `ms` measure one pass from its first frame to its last. `seconds` is the length of its whole
 * clip.
 */
function spriteFacts(text: string, file: string, flags: SheetFlags) {
  const options = { ...flags, name: file, fps: flags.fps ?? ASSUMED_FPS };
  const { sheet, animations, clips, notes } = readAnimations(text, options, 'inspect');
  const isAtlas = sheet.format === 'texturepacker';
  const isUntagged = !isAtlas && sheet.meta.frameTags.length === 0 && animations.length === 1;
  const message = `frame: an atlas has no timing, so these times are for ${ASSUMED_FPS} frames a second. Give the true rate with --fps.`;
  const assumption: Note[] = isAtlas && !flags.fps ? [{ about: 'frame', name: '', count: 1, message }] : [];
  return {
    format: sheet.format,
    frames: sheet.frames.length,
    clips: (isUntagged ? [] : animations).map(({ name, direction, repeat, steps }) => {
      const { seconds, loop, events, hitboxes: boxes = {} }: Clip = clips[name];
      const hitboxes = Object.keys(boxes);
      const frames = steps.map(({ pictures }) => sheet.frames[pictures[0]]);
      const ms = Math.round(frames.reduce((sum, { duration }) => sum + (duration ?? 1000 / Number(options.fps)), 0));
      const names = frames.map(({ filename = '' }) => filename);
      return { name, frames: frames.length, ms, direction, repeat, seconds, loop, events, hitboxes, names };
    }),
    slices: sheet.meta.slices.map(({ name }) => name),
    notes: [...assumption, ...notes],
  };
}

async function describeSprite({
  format,
  frames,
  clips,
  slices,
  notes,
}: ReturnType<typeof spriteFacts>): Promise<string> {
  const rows = clips.map((clip) =>
    [
      clip.name,
      String(clip.frames),
      String(clip.ms),
      `${clip.direction}, ${clip.loop ? 'loops' : counted(clip.repeat, 'time')}`,
      [...new Set(clip.events.map(({ name }) => name))].join(', '),
      clip.hitboxes.join(', '),
    ].map(printable),
  );
  const heads = [['clip'], ['frames', true], ['ms', true], ['plays'], ['events'], ['hitboxes']] as const;
  return [
    `${counted(frames, 'frame')}, ${counted(clips.length, format === 'aseprite' ? 'tag' : 'animation')}, ${counted(slices.length, 'slice')}`,
    rows.length > 0 ? await columns(heads, rows) : 'With no tags, all its frames make one clip, called "default".',
    ...noteLines(notes),
  ].join('\n');
}

function noteLines(notes: readonly Note[]): string[] {
  return notes.map(({ message }) => `${paint.yellow('note')} ${printable(message)}`);
}
