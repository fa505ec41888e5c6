import { type Command, Option } from 'commander';
import { refuse } from '../../core/index.js';
import { type BotName, bots } from '../../lab/index.js';
import { type Level, Tile } from '../../level/index.js';
import {
  record,
  type Scene,
  type StartOptions,
  TICKS_PER_SECOND,
  type World,
  type WorldTraceEntry,
} from '../../world/index.js';
import { blamingFile } from '../failure.js';
import { checkOutputs, readJson, writeReplay, writeText } from '../files.js';
import { fileOf } from '../level-file.js';
import { loadScene } from '../load-scene.js';
import { declineSpawn, levelIn, numberWhere, type SceneFlags, startOptions, withSceneOptions } from '../options.js';
import { describeEnd, keepOutputForJson, print, table } from '../output.js';
import { watchdogOption } from '../playtest/flags.js';
import { withSentry } from '../runners/sentry.js';

interface RunFlags extends SceneFlags {
  readonly seconds: number;
  readonly bot: BotName;
  readonly watchdog: number;
  readonly trace?: string;
  readonly record?: string;
  readonly save?: string;
  readonly resume?: string;
  readonly json?: boolean;
}

const HOUR = 3600;
const LONGEST_RUN = 24 * HOUR;
const TRACED = new Set<WorldTraceEntry['event']>(['enter', 'exit', 'start', 'stop', 'spawn', 'remove', 'hit']);
const MOST_ROWS = 8;

export function addRun(program: Command): void {
  const seconds = numberWhere(`a number from 0 to ${LONGEST_RUN}`, (value) => value >= 0 && value <= LONGEST_RUN);
  withSceneOptions(
    program
      .command('run')
      .description('play a scene with no window')
      .argument('<scene>', 'a built-in name, or your file'),
  )
    .option('--seconds <s>', 'stop after this much more game time', seconds, HOUR)
    .addOption(new Option('--bot <name>', 'who plays the hero').choices(Object.keys(bots)).default('idle'))
    .option('--trace <file>', 'write what happens, as JSON Lines')
    .option('--record <file>', 'write a replay')
    .option('--save <file>', 'write the last state')
    .option('--resume <file>', 'go on from a save')
    .addOption(watchdogOption())
    .option('--json', 'print the result as JSON')
    .action(run);
}

async function run(nameOrFile: string, flags: RunFlags): Promise<void> {
  if (flags.json) keepOutputForJson();
  const { scene, file } = await loadScene(nameOrFile);
  // Saving over the file that was resumed is how a game goes on.
  checkOutputs([flags.trace, flags.record, flags.save], [file, fileOf(flags.level)]);
  checkOutputs([flags.trace, flags.record], [flags.resume]);

  const lines: string[] = [];
  const trace =
    flags.trace === undefined
      ? undefined
      : (entry: WorldTraceEntry) => TRACED.has(entry.event) && lines.push(`${JSON.stringify(entry)}\n`);
  const world =
    flags.resume === undefined
      ? await scene.start({ ...(await startOptions(scene, flags)), trace })
      : await resume(scene, flags.resume, flags, trace);
  const recorder = flags.record === undefined ? undefined : record(world);
  const lastTick = world.tick + Math.round(flags.seconds * TICKS_PER_SECOND);
  try {
    await withSentry(flags.watchdog, (beat) => {
      beat(world.seed, world.tick);
      const bot = bots[flags.bot](world);
      for (; !world.outcome && world.tick < lastTick; beat(world.seed, world.tick))
        (recorder ?? world).step(bot(world));
    });
  } finally {
    // When the user's code throws, these show how it came to that.
    if (flags.trace !== undefined) writeText(flags.trace, lines.join(''));
    if (flags.record !== undefined && recorder) writeReplay(flags.record, recorder.replay(), file);
  }
  if (flags.save !== undefined) writeText(flags.save, `${JSON.stringify(world.save())}\n`);
  report(world, flags);
}

async function resume(scene: Scene, file: string, flags: SceneFlags, trace: StartOptions['trace']): Promise<World> {
  const { set, seed } = flags;
  const level = await levelIn(flags);
  declineSpawn(scene, flags, 'a save holds its actors');
  const save = readJson(file);
  const world = await blamingFile(file, () => scene.restore(save, { set }));
  if (seed !== undefined && seed !== world.seed)
    refuse('argument', file, `it was saved with seed ${world.seed}. Leave out --seed.`);
  if (level && !(level.width === world.level.width && hasSameWalls(level, world.level))) {
    refuse('argument', file, `it was saved in another level than ${level.name}. Leave out --level.`);
  }
  if (trace) world.trace(trace);
  return world;
}

function hasSameWalls(a: Level, b: Level): boolean {
  return a.height === b.height && a.tiles.every((tile, i) => (tile === Tile.solid) === (b.tiles[i] === Tile.solid));
}

function report(world: World, { json, bot }: RunFlags): void {
  const { scene, seed, tick, outcome } = world;
  const hash = world.hash();
  const creatures = world.view().actors.filter(({ role }) => role !== 'projectile');
  const actors = creatures.map(({ id, kind, health, maxHealth, states }) => ({ id, kind, health, maxHealth, states }));
  if (json) {
    print(JSON.stringify({ scene: scene.name, seed, bot, outcome: outcome ?? 'timeout', ticks: tick, hash, actors }));
    return;
  }
  const rows = actors
    .slice(0, MOST_ROWS)
    .map(({ kind, health, maxHealth }): [string, string] => [
      kind,
      `${Number(health.toFixed(2))} of ${maxHealth} health`,
    ]);
  if (actors.length > MOST_ROWS) rows.push(['and', `${actors.length - MOST_ROWS} more`]);
  print(
    table([
      ['scene', `${scene.name}, seed ${seed}, ${bot} bot`],
      ['outcome', describeEnd(outcome, tick)],
      ...rows,
      ['hash', hash],
    ]),
  );
}
