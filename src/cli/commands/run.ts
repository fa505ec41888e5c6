import type { Command } from 'commander';
import { blamingSave, checkOverrides, refuse } from '../../core/index.js';
import {
  type FightSetup,
  type GameSpec,
  type GameTraceEntry,
  type Heartbeat,
  type LiveGame,
  openReplay,
  playRecording,
  playVerified,
  type RunningOwnGame,
} from '../../game/internal.js';
import { resolveBot } from '../../lab/internal.js';
import { type Level, Tile } from '../../level/index.js';
import type { SceneSpec, Simulation } from '../../world/internal.js';
import { table } from '../columns.js';
import { withFileInErrors } from '../errors.js';
import { checkOutputs, readJson, writeReplay, writeText } from '../files.js';
import { levelFileOf } from '../level-file.js';
import { isScene, loadScene } from '../load-scene.js';
import {
  BOT_NAMES_HELP,
  DAY_SECONDS,
  ignoreSpawnFlag,
  loadLevelFlag,
  type SceneFlags,
  sceneCommand,
  secondsIn,
  startOptions,
  watchdogOption,
} from '../options.js';
import { describeEnd, print, printable, printNotes, redirectConsoleToStderr } from '../output.js';
import { withWatchdog } from '../runners/watchdog.js';

interface RunFlags extends SceneFlags {
  readonly seconds: number;
  readonly bot: string;
  readonly watchdog: number;
  readonly trace?: string;
  readonly record?: string;
  readonly save?: string;
  readonly resume?: string;
  readonly json?: boolean;
}

const HOUR = 3600;

const TRACED = new Set<GameTraceEntry['event']>(['enter', 'exit', 'start', 'stop', 'spawn', 'remove', 'hit']);
const MAX_ROWS = 8;

export function addRun(program: Command): void {
  sceneCommand(program, 'run', 'play a scene or a game with no window')
    .option('--seconds <s>', 'stop after this much more game time', secondsIn(0, DAY_SECONDS), HOUR)
    .option('--bot <name>', `who plays the hero: ${BOT_NAMES_HELP}`, 'idle')
    .option('--trace <file>', 'write what happens, as JSON Lines')
    .option('--record <file>', 'write a replay')
    .option('--save <file>', 'write the last state')
    .option('--resume <file>', 'go on from a save')
    .addOption(watchdogOption())
    .option('--json', 'print the result as JSON')
    .action(run);
}

async function run(nameOrFile: string, flags: RunFlags): Promise<void> {
  if (flags.json) redirectConsoleToStderr();
  const { scene, file } = await loadScene(nameOrFile);
  // `--save` may name the file that was resumed, which is the usual way to carry a game on.
  checkOutputs([flags.trace, flags.record, flags.save], [file, levelFileOf(flags.level)]);
  checkOutputs([flags.trace, flags.record], [flags.resume]);

  const { start: startBot } = resolveBot(flags.bot, scene);
  const lines: string[] = [];
  const trace =
    flags.trace === undefined
      ? undefined
      : (entry: GameTraceEntry) => TRACED.has(entry.event) && lines.push(`${JSON.stringify(entry)}\n`);
  const { definition, setup, catchUp } =
    flags.resume === undefined
      ? { definition: scene, setup: { ...(await startOptions(scene, flags)), trace }, catchUp: undefined }
      : await planResume(scene, flags.resume, flags);

  let hasStarted = false;
  let recorder: ReturnType<LiveGame['record']> | undefined;
  let save: object | undefined;
  const play = async (game: LiveGame, heartbeat: Heartbeat): Promise<LiveGame> => {
    await catchUp?.(game);
    if (catchUp && trace) game.trace(trace);
    hasStarted = true;
    recorder = flags.record === undefined ? undefined : game.record();
    const lastTick = game.tick + Math.round(flags.seconds * scene.ticksPerSecond);
    heartbeat(game.seed, game.tick);
    for (const bot = startBot(game); !game.outcome && game.tick < lastTick; heartbeat(game.seed, game.tick)) {
      const input = bot(game);
      (recorder ?? game).step(input instanceof Promise ? await input : input);
    }
    // A game of the user's own has no saves, so it is resumed by playing a replay of all that came before.
    if (flags.save !== undefined)
      save = isScene(scene) ? (game as Simulation).save() : (game as unknown as RunningOwnGame).replay();
    return game;
  };
  let game: LiveGame;
  try {
    game = await withWatchdog(flags.watchdog, (heartbeat) =>
      // A game of the user's own is stepped while it starts, too.
      playVerified(
        isScene(scene) ? definition : definition.withHeartbeat(heartbeat),
        setup,
        (started) => play(started, heartbeat),
        () => lines.splice(0),
      ),
    );
  } finally {
    // The trace and the replay are written even if the user's code throws, because they show what led to the error.
    if (flags.trace !== undefined && hasStarted) writeText(flags.trace, lines.join(''));
    if (flags.record !== undefined && recorder) writeReplay(flags.record, recorder.replay(), file);
  }
  if (flags.save !== undefined) writeText(flags.save, `${JSON.stringify(save)}\n`);
  await report(game, flags);
  printNotes(game.verifier?.notes);
}

async function report(game: LiveGame, { json, bot }: RunFlags): Promise<void> {
  const { definition: scene, seed, tick, outcome } = game;
  const hash = game.hash();
  const creatures = game.actors.filter(({ projectile }) => !projectile);
  const actors = creatures.map(({ id, kind, health, maxHealth, states }) => ({ id, kind, health, maxHealth, states }));
  if (json) {
    print(JSON.stringify({ scene: scene.name, seed, bot, outcome: outcome ?? 'timeout', ticks: tick, hash, actors }));
    return;
  }
  const rows = actors
    .slice(0, MAX_ROWS)
    .map(({ kind, health, maxHealth }): [string, string] => [
      printable(kind),
      `${Number(health.toFixed(2))} of ${maxHealth} health`,
    ]);
  if (actors.length > MAX_ROWS) rows.push(['and', `${actors.length - MAX_ROWS} more`]);
  print(
    await table([
      ['scene', `${scene.name}, seed ${seed}, ${bot} bot`],
      ['outcome', describeEnd(outcome, tick, scene.ticksPerSecond)],
      ...rows,
      ['hash', hash],
    ]),
  );
}

/** How to carry on from `--resume`: start `definition` with `setup`, and then give the fight to `catchUp`. */
interface ResumePlan {
  readonly definition: GameSpec;
  readonly setup: FightSetup;
  catchUp(game: LiveGame): Promise<void>;
}

async function planResume(game: GameSpec, file: string, flags: SceneFlags): Promise<ResumePlan> {
  ignoreSpawnFlag(game, flags, 'a save holds its actors');
  const level = await loadLevelFlag(flags);
  const save = readJson(file);
  const result = await (isScene(game)
    ? resumeFromSave(game, save, file, flags, level)
    : resumeFromReplay(game, save, file, flags));
  const { seed } = result.setup;
  if (flags.seed !== undefined && flags.seed !== seed)
    refuse('argument', file, `it was saved with seed ${seed}. Leave out --seed.`);
  return result;
}

async function resumeFromSave(
  scene: SceneSpec,
  save: unknown,
  file: string,
  { set }: SceneFlags,
  level: Level | undefined,
): Promise<ResumePlan> {
  const world = (await withFileInErrors(file, () => scene.restore(save, { set }))) as Simulation;
  if (level && !(level.width === world.level.width && hasSameWalls(level, world.level)))
    refuse('argument', file, `it was saved in another level than ${level.name}. Leave out --level.`);
  return { definition: { ...scene, start: async () => world }, setup: { seed: world.seed }, catchUp: async () => {} };
}

function hasSameWalls(a: Level, b: Level): boolean {
  return a.height === b.height && a.tiles.every((tile, i) => (tile === Tile.solid) === (b.tiles[i] === Tile.solid));
}

async function resumeFromReplay(game: GameSpec, replay: unknown, file: string, flags: SceneFlags): Promise<ResumePlan> {
  const open = () => withFileInErrors(file, async () => blamingSave(() => openReplay(game, replay)));
  const { seed, overrides } = await open();
  const wanted = Object.entries(checkOverrides(game.allTunables, flags.set ?? {}, game.name));
  const changed = wanted.find(
    ([name, value]) => String(value) !== String(overrides[name] ?? game.allTunables.get(name)?.value),
  );
  if (changed) {
    const problem = `a game of your own is resumed by playing it again, so ${changed[0]} cannot change. Leave out --set.`;
    refuse('argument', file, problem);
  }
  return {
    definition: game,
    setup: { seed, set: overrides },
    async catchUp(started) {
      const { divergence } = await playRecording(await open(), started);
      if (!divergence) return;
      const { tick, reason } = divergence;
      refuse(
        'save',
        file,
        `the game has changed since this was saved, so it cannot go on. At tick ${tick}, ${reason}.`,
      );
    },
  };
}
