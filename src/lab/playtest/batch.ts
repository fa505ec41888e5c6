import { isFoekitError, show } from '../../core/index.js';
import { type GameSpec, type LiveGame, playVerified } from '../../game/internal.js';
import type { Level } from '../../level/index.js';
import { type LiveBotConfig, resolveBot } from '../bots/index.js';
import { playFight } from './fight.js';
import { levelMapOf } from './hit-map.js';
import type { FailedFight, TunableValues } from './result.js';
import { emptyTally, type TallyFailure, mergeTally, type Tally } from './tally.js';

/** Some fights of one bot, on seeds in a row. It is plain JSON data. */
export interface Batch {
  readonly bot: string;
  readonly firstSeed: number;
  readonly fights: number;
  readonly seconds: number;
  readonly set: TunableValues;
  readonly spawn: Readonly<Record<string, string>>;
  /** The index of its point in a sweep. */
  readonly point: number;
}

/** Plays batches somewhere else. It has its own copy of the scene, and of any level. */
export interface Runner {
  /** How many batches it may have at once. */
  readonly capacity: number;
  /** Answers with what `playBatch` gives. It may play fewer fights than it is asked to, and is asked again for the rest. */
  play(batch: Batch): Promise<Tally>;
}

/** A fight that a runner had to end. */
export type AbandonedFight = Omit<FailedFight, 'bot' | 'set'>;

/** What a runner brings to a batch, and how it keeps an eye on it. */
export interface BatchOptions {
  readonly level?: Level;
  /** The default is the built-in or declared bot that the batch names. */
  readonly startBot?: LiveBotConfig['start'];
  /** Called before each fight. */
  readonly onFight?: (seed: number) => void;
  /** Asked after each fight. */
  readonly shouldStop?: (played: number) => boolean;
  /** Finds an error's place in the user's code. */
  readonly locate?: (error: unknown) => string | undefined;
  /** This fight is not played again, but counted as failed. */
  readonly abandoned?: AbandonedFight;
}

/** Plays a batch here and now. A `Runner` calls this, wherever it sends its batches. */
export async function playBatch(definition: GameSpec, batch: Batch, options: BatchOptions = {}): Promise<Tally> {
  const { level, startBot = resolveBot(batch.bot, definition).start } = options;
  const { bot, firstSeed, fights, set, spawn, point } = batch;
  const total = emptyTally();
  const fail = (failure: Omit<TallyFailure, 'bot' | 'point'>, abandoned: number): Tally =>
    mergeTally(total, { ...emptyTally(), played: 1, failed: 1, abandoned, failures: [{ bot, point, ...failure }] });

  for (let seed = firstSeed; seed < firstSeed + fights; seed++) {
    if (seed === options.abandoned?.seed) return fail(options.abandoned, 1);
    options.onFight?.(seed);
    let game: LiveGame | undefined;
    let tick = 0;
    const play = async (started: LiveGame): Promise<Tally> => {
      game = started;
      const map = total.map ? undefined : game.level && levelMapOf(game.level);
      total.map ??= map && { ...map, point, seed };
      try {
        return await playFight(game, startBot(game), batch);
      } finally {
        tick = game.tick;
      }
    };
    try {
      mergeTally(total, await playVerified(definition, { seed, set, spawn, level }, play));
    } catch (error) {
      const message = error instanceof Error ? error.message : show(error);
      const isRefused =
        isFoekitError(error) && (game ? game.verifier && error.kind === 'definition' : error.kind !== 'hook');
      const refusal = isRefused ? error.kind : undefined;
      fail({ seed, tick, message, place: options.locate?.(error) ?? null, refusal }, 0);
    }
    if (options.shouldStop?.(total.played)) break;
  }
  return total;
}
