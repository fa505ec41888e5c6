import type { Command } from 'commander';
import { blamingSave, checkOverrides, refuse } from '../../core/index.js';
import {
  checkGameReplayLength,
  type FightSetup,
  type GameSpec,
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
import { reportError, withFileInErrors } from '../errors.js';
import { readJson } from '../files.js';
import { Interruption } from '../interruption.js';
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
import { checkOutputs, writeFile } from '../output-file.js';
import { RunOutputs } from '../run-outputs.js';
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
  const resume = flags.resume === undefined ? undefined : await planResume(scene, flags.resume, flags);
  const setup = resume?.setup ?? (await startOptions(scene, flags));
  const definition = resume?.definition ?? scene;
  const outputs = new RunOutputs(flags, file);
  const interruption = new Interruption();
  let ownGameSave: object | undefined;

  const play = async (game: LiveGame, heartbeat: Heartbeat): Promise<LiveGame> => {
    await resume?.catchUp(game);
    if (resume && outputs.trace) game.trace(outputs.trace);
    const lastTick = game.tick + Math.round(flags.seconds * scene.ticksPerSecond);
    // A game of the user's own has no saves, so it is resumed by playing a replay of all that came before.
    const isSavedAsReplay = flags.save !== undefined && !isScene(scene);
    if (isSavedAsReplay) checkGameReplayLength(lastTick);
    outputs.start(game, lastTick);
    if (outputs.hasFiles) interruption.listen();
    heartbeat(game.seed, game.tick);
    for (const bot = startBot(game); !game.outcome && game.tick < lastTick; heartbeat(game.seed, game.tick)) {
      const input = bot(game);
      outputs.step(game, input instanceof Promise ? await input : input);
      const polling = outputs.hasFiles && interruption.poll();
      if (polling) await polling;
      if (interruption.signal) throw new Interrupted(game.tick);
    }
    if (isSavedAsReplay) ownGameSave = (game as unknown as RunningOwnGame).replay();
    return game;
  };

  const errors: unknown[] = [];
  const game = await withWatchdog(flags.watchdog, (heartbeat) =>
    playVerified(
      // A game of the user's own is stepped while it starts, too.
      isScene(scene) ? definition : definition.withHeartbeat(heartbeat),
      resume ? setup : { ...setup, trace: outputs.trace },
      (started) => play(started, heartbeat),
      () => outputs.clear(),
    ),
  ).catch((error) => void errors.push(error));
  // A pipe may never get a reader, so Ctrl-C must be able to end the wait for one.
  if (outputs.hasStream) interruption.stopListening();
  // The trace and the replay are kept even if the user's code throws, because they show what led to the error.
  errors.push(...outputs.finish());
  interruption.stopListening();
  try {
    if (game && flags.save !== undefined)
      writeFile(flags.save, `${JSON.stringify(ownGameSave ?? (game as Simulation).save())}\n`);
  } catch (error) {
    errors.push(error);
  }

  for (const error of errors) {
    if (error instanceof Interrupted) printNotes([describeInterruption(error, flags)]);
    const status = error instanceof Interrupted ? interruption.exitStatus : reportError(error);
    process.exitCode ??= status;
  }
  if (!game || errors.length > 0) return;
  await report(game, flags);
  printNotes(game.verifier?.notes);
}

/** Is thrown to leave the fight when the user has asked the command to stop. */
class Interrupted {
  constructor(readonly tick: number) {}
}

function describeInterruption({ tick }: Interrupted, { trace, record, save }: RunFlags): string {
  const kept = [trace, record].filter((file) => file !== undefined).join(' and ');
  const unsaved = save === undefined ? '' : ` Nothing was saved to ${save}.`;
  return `The run was stopped at tick ${tick}. What was played until then is in ${kept}.${unsaved}`;
}

async function report(game: LiveGame, { json, bot }: RunFlags): Promise<void> {
  const { definition: scene, seed, tick, outcome } = game;
  const hash = game.hash();
  const creatures = game.actors.filter(({ projectile }) => !projectile);
  const actors = creatures.map(({ id, kind, health, maxHealth, states, owner }) => ({
    ...{ id, kind, health, maxHealth, states },
    ...(owner && { owner: owner.id }),
  }));
  if (json) {
    print(JSON.stringify({ scene: scene.name, seed, bot, outcome: outcome ?? 'timeout', ticks: tick, hash, actors }));
    return;
  }
  const rows = actors
    .slice(0, MAX_ROWS)
    .map(({ kind, health, maxHealth, owner }): [string, string] => [
      printable(owner === undefined ? kind : `${kind} of ${game.actor(owner)?.kind}`),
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
  const warn = (message: string): void => printNotes([`${file}: ${message}`]);
  const world = (await withFileInErrors(file, () => scene.restore(save, { set, warn }))) as Simulation;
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
