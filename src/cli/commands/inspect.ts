import type { Command } from 'commander';
import { type MapLevel, readAseprite } from '../../formats/index.js';
import { decodeText, detectFormat, parseAddress, parseSheet, readLevels } from '../../formats/internal.js';
import { counted } from '../../lab/internal.js';
import { type Clip, type Note, Tile } from '../../level/index.js';
import { labelOfSpawn } from '../../level/internal.js';
import { columns, table } from '../columns.js';
import { diskReader, type RuleFlags, withRuleOptions } from '../level-file.js';
import { paint, print, printable } from '../output.js';

interface InspectFlags extends RuleFlags {
  readonly json?: boolean;
}

export function addInspect(program: Command): void {
  withRuleOptions(
    program
      .command('inspect')
      .description('show what foekit reads in a level or animation file')
      .argument('<file>', 'a level of any format, or the JSON of an Aseprite sprite sheet'),
  )
    .option('--json', 'print the result as JSON')
    .action(inspect);
}

async function inspect(given: string, { json, ...rules }: InspectFlags): Promise<void> {
  const facts = await inspected(given, rules);
  if (json) print(JSON.stringify(facts));
  else if ('levels' in facts) print((await Promise.all(facts.levels.map(describeLevel))).join('\n\n'));
  else print(await describeSprite(facts));
}

type Inspection = { readonly format: string } & (
  | { readonly levels: readonly ReturnType<typeof levelFacts>[] }
  | ReturnType<typeof spriteFacts>
);

export async function inspected(given: string, rules: RuleFlags): Promise<Inspection> {
  const { file } = parseAddress(given);
  const read = diskReader();
  const text = decodeText((await read(file)) as Uint8Array);
  const wantsLevel = given !== file || rules.solid || rules.oneWay || rules.room !== undefined || rules.place;
  // The regular expression is a quick first test, which saves parsing a large map twice.
  if (!wantsLevel && /"frames"\s*:/.test(text) && detectFormat(text, file).format === 'aseprite')
    return { format: 'aseprite', ...spriteFacts(text, file) };
  const levels = await readLevels(given, (path) => (path === file ? text : read(path)), rules);
  return { format: levels[0].format, levels: levels.map(levelFacts) };
}

function levelFacts(level: MapLevel) {
  const { title, name, width, height, tileSize, origin, layers, objects, tiles, spawns, notes = [] } = level;
  const count = (wanted: Tile): number => tiles.reduce((sum, tile) => sum + Number(tile === wanted), 0);
  return {
    ...{ name: title, address: name, width, height, tileSize, origin, layers, objects },
    ...{ solid: count(Tile.solid), oneWay: count(Tile.oneWay), spawns, notes },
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
  const rows: [string, string][] = [
    [
      'size',
      `${width} by ${height} tiles${tileSize.width > 1 ? ` of ${tileSize.width} by ${tileSize.height} pixels` : ''}`,
    ],
    ['tiles', `${solid} solid, ${oneWay} one-way`],
    ['layers', listed(layers.map((layer) => [layer.name, layer.filled])) || 'none'],
    ['objects', types.size > 0 ? `${objects}: ${listed([...types])}` : String(objects)],
  ];
  return [paint.bold(printable(name)), await table(rows), ...noteLines(notes)].join('\n');
}

/**
 * A tag's `frames` and `ms` measure one pass from its first frame to its last. `seconds` is the length of its whole
 * clip.
 */
function spriteFacts(text: string, file: string) {
  const { frames, meta } = parseSheet(text, file);
  const { clips, notes } = readAseprite(text, { name: file });
  const firsts = new Map(meta.frameTags.toReversed().map((tag) => [tag.name, tag]));
  return {
    frames: frames.length,
    clips: [...new Set(meta.frameTags.map(({ name }) => name))].map((name) => {
      const { from, to, direction, repeat } = firsts.get(name) as (typeof meta.frameTags)[number];
      const { seconds, loop, events, hitboxes: boxes = {} }: Clip = clips[name];
      const hitboxes = Object.keys(boxes);
      const ms = frames.slice(from, to + 1).reduce((sum, { duration }) => sum + duration, 0);
      return { name, frames: to - from + 1, ms, direction, repeat, seconds, loop, events, hitboxes };
    }),
    slices: meta.slices.map(({ name }) => name),
    notes,
  };
}

async function describeSprite({ frames, clips, slices, notes }: ReturnType<typeof spriteFacts>): Promise<string> {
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
    `${counted(frames, 'frame')}, ${counted(clips.length, 'tag')}, ${counted(slices.length, 'slice')}`,
    rows.length > 0 ? await columns(heads, rows) : 'With no tags, all its frames make one clip, called "default".',
    ...noteLines(notes),
  ].join('\n');
}

function noteLines(notes: readonly Note[]): string[] {
  return notes.map(({ message }) => `${paint.yellow('note')} ${printable(message)}`);
}
