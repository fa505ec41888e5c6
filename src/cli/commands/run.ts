import type { Command } from 'commander';
import {
  type GameTraceEntry,
  type Heartbeat,
  type LiveGame,
  playVerified,
  type RunningOwnGame,
} from '../../game/internal.js';
import { resolveBot } from '../../lab/internal.js';
import type { Simulation } from '../../world/internal.js';
import { checkOutputs, writeReplay, writeText } from '../files.js';
import { levelFileOf } from '../level-file.js';
import { isScene, loadScene } from '../load-scene.js';
import { BOT_NAMES_HELP, numberWhere, type SceneFlags, startOptions, withSceneOptions } from '../options.js';
import { describeEnd, redirectConsoleToStderr, print, printable, printNotes, table } from '../output.js';
import { watchdogOption } from '../playtest/flags.js';
import { planResume } from '../resume.js';
import { withWatchdog } from '../runners/sentry.js';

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
const MAX_RUN_SECONDS = 24 * HOUR;
const TRACED = new Set<GameTraceEntry['event']>(['enter', 'exit', 'start', 'stop', 'spawn', 'remove', 'hit']);
const MAX_ROWS = 8;

export function addRun(program: Command): void {
  const seconds = numberWhere(`a number from 0 to ${MAX_RUN_SECONDS}`, (value) => value >= 0 && value <= MAX_RUN_SECONDS);
  withSceneOptions(
    program
      .command('run')
      .description('play a scene or a game with no window')
      .argument('<scene>', 'a built-in name, or your file'),
  )
    .option('--seconds <s>', 'stop after this much more game time', seconds, HOUR)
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
  // Saving over the file that was resumed is how a game goes on.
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
    // When the user's code throws, these show how it came to that.
    if (flags.trace !== undefined && hasStarted) writeText(flags.trace, lines.join(''));
    if (flags.record !== undefined && recorder) writeReplay(flags.record, recorder.replay(), file);
  }
  if (flags.save !== undefined) writeText(flags.save, `${JSON.stringify(save)}\n`);
  report(game, flags);
  printNotes(game.verifier?.notes);
}

function report(game: LiveGame, { json, bot }: RunFlags): void {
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
    table([
      ['scene', `${scene.name}, seed ${seed}, ${bot} bot`],
      ['outcome', describeEnd(outcome, tick, scene.ticksPerSecond)],
      ...rows,
      ['hash', hash],
    ]),
  );
}
