// Runs a playtest: it splits the planned fights into batches, hands the batches to a runner, and merges the tallies
// that come back.
import { foekitError, inArgument } from '../../core/index.js';
import { checkedGame, type Game, type GameSpec, type RunningGame } from '../../game/internal.js';
import type { World } from '../../world/index.js';
import { yieldAndCheckAbort } from '../task.js';
import { type Batch, playBatch, type Runner } from './batch.js';
import {
  botIndex,
  type FightOptions,
  type PlaytestOptions,
  type PlaytestPlan,
  planPlaytest,
  tunablesAt,
} from './plan.js';
import type { PlaytestResult, SweepPoint } from './result.js';
import { buildResult, scoreBot } from './summary.js';
import { emptyTally, mergeTally, type Tally } from './tally.js';

const FIGHTS_BETWEEN_REPORTS = 16;
/**
 * A playtest stops after this many abandoned fights in a row. Each one waits out the watchdog, so a scene that always
 * hangs would take hours.
 */
export const MAX_ABANDONED_IN_A_ROW = 10;

/**
 * Has bots play many seeded fights, and returns their win rates and other statistics. The same options always give the
 * same result, whether the fights are played here or on the command's threads and workers.
 *
 * @example
 * ```ts
 * import { playtest } from 'foekit/lab';
 * import { duel } from 'foekit/scenes';
 *
 * const { bots } = await playtest(duel, { bots: ['idle', 'masher'], fights: 10 });
 * for (const { name, winRate } of bots) console.log(name, winRate);
 * ```
 */
export function playtest<Running extends RunningGame = World>(
  game: Game<Running>,
  options: PlaytestOptions<Running> = {},
): Promise<PlaytestResult> {
  return playtestOn(undefined, game, options);
}

/**
 * `playtest` on a given runner. With no runner, the fights are played on this thread, where nothing can end an endless
 * loop.
 */
export async function playtestOn<Running extends RunningGame>(
  runner: Runner | undefined,
  given: Game<Running> | GameSpec,
  options: PlaytestOptions<Running>,
): Promise<PlaytestResult> {
  const game = checkedGame(given, 'playtest');
  const plan = planPlaytest(game, options);
  const { signal, onProgress } = options;
  const totals = plan.bots.map(emptyTally);
  const sweep = Object.keys(plan.settings.vary).length > 0 ? new SweepScores(plan) : undefined;
  const progress = { done: 0, failed: 0, total: plan.total };
  let abandonedInARow = 0;

  onProgress?.({ ...progress });
  await dispatch(new BatchSchedule(plan), runner ?? inProcessRunner(game, plan, options), signal, (batch, tally) => {
    throwIfRefused(plan, tally);
    mergeTally(totals[botIndex(plan, batch.bot)], tally);
    sweep?.add(batch, tally);
    progress.done += tally.played;
    progress.failed += tally.failed;
    onProgress?.({ ...progress });
    abandonedInARow = tally.played > tally.abandoned ? 0 : abandonedInARow + tally.abandoned;
    return abandonedInARow < MAX_ABANDONED_IN_A_ROW;
  });
  return buildResult(plan, totals, sweep?.points() ?? []);
}

function inProcessRunner(game: GameSpec, plan: PlaytestPlan, { level, signal }: FightOptions): Runner {
  const shouldStop = (played: number): boolean => played >= FIGHTS_BETWEEN_REPORTS;
  return {
    capacity: 1,
    async play(batch) {
      const tally = await playBatch(game, batch, {
        level,
        shouldStop,
        startBot: plan.bots[botIndex(plan, batch.bot)].start,
      });
      await yieldAndCheckAbort(signal);
      return tally;
    },
  };
}

/** If the very first fight cannot start, the settings are at fault, and no other fight would start either. */
function throwIfRefused({ seeds }: PlaytestPlan, { failures: [first] }: Tally): void {
  if (first?.refusal && first.point === 0 && first.seed === seeds.first)
    throw Object.assign(foekitError(first.refusal, '', ''), { message: first.message });
}

/**
 * Collects the scores of a sweep. To save memory it keeps tallies only for the points that are being played, and only
 * scores for the rest.
 */
class SweepScores {
  private readonly open = new Map<number, Tally[]>();
  private readonly finished: SweepPoint[] = [];

  constructor(private readonly plan: PlaytestPlan) {}

  add({ bot, point }: Batch, tally: Tally): void {
    const tallies = this.talliesAt(point);
    this.open.set(point, tallies);
    mergeTally(tallies[botIndex(this.plan, bot)], tally);
    if (tallies.some(({ played }) => played < this.plan.seeds.count)) return;
    this.finished[point] = this.scored(point);
    this.open.delete(point);
  }

  points(): SweepPoint[] {
    return this.plan.points.map((_, point) => this.finished[point] ?? this.scored(point));
  }

  private talliesAt(point: number): Tally[] {
    return this.open.get(point) ?? this.plan.bots.map(emptyTally);
  }

  private scored(point: number): SweepPoint {
    const { points, bots, settings } = this.plan;
    return {
      values: points[point],
      bots: this.talliesAt(point).map((tally, i) => scoreBot(bots[i].name, tally, settings)),
    };
  }
}

const MAX_BATCH_SIZE = 4096;

/**
 * Splits a plan's fights into batches, one sweep point at a time, with the bots taking turns. Bots differ a hundredfold
 * in cost, so each bot's batches grow until a runner cuts one short.
 */
class BatchSchedule {
  private readonly waiting: Batch[] = [];
  private readonly sizes = new Map<string, number>();
  private nextPoint = 0;

  constructor(private readonly plan: PlaytestPlan) {}

  next(): Batch | undefined {
    if (this.waiting.length === 0 && this.nextPoint < this.plan.points.length) this.open(this.nextPoint++);
    const whole = this.waiting.shift();
    if (!whole) return undefined;
    const fights = Math.min(whole.fights, this.sizeFor(whole));
    this.requeueRest(whole, fights);
    return { ...whole, fights };
  }

  /** Adjusts the bot's batch size, and queues again any fights of the batch that were not played. */
  finishBatch(batch: Batch, played: number): void {
    const size = played < batch.fights ? played : Math.max(this.sizeFor(batch), played * 2);
    this.sizes.set(batch.bot, Math.min(size, MAX_BATCH_SIZE));
    this.requeueRest(batch, played);
  }

  private open(point: number): void {
    const { bots, seeds, settings } = this.plan;
    const { seconds, spawn } = settings;
    const set = tunablesAt(this.plan, point);
    for (const { name: bot } of bots)
      this.waiting.push({ bot, firstSeed: seeds.first, fights: seeds.count, seconds, set, spawn, point });
  }

  private sizeFor({ bot }: Batch): number {
    return this.sizes.get(bot) ?? 1;
  }

  private requeueRest(batch: Batch, taken: number): void {
    if (taken < batch.fights)
      this.waiting.push({ ...batch, firstSeed: batch.firstSeed + taken, fights: batch.fights - taken });
  }
}

/** Keeps a runner busy until every batch is played, `take` returns false, or the signal is aborted. */
function dispatch(
  schedule: BatchSchedule,
  runner: Runner,
  signal: AbortSignal | undefined,
  take: (batch: Batch, tally: Tally) => boolean,
): Promise<void> {
  let inFlight = 0;
  let isOver = false;
  return new Promise((resolve, reject) => {
    const end = (): void => {
      isOver = true;
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const play = async (batch: Batch): Promise<void> => {
      const tally = await runner.play(batch);
      inFlight--;
      if (isOver) return;
      const played = inArgument.number(tally?.played, 'runner › played', { min: 1, max: batch.fights });
      schedule.finishBatch(batch, played);
      if (take(batch, tally)) fill();
      else end();
    };
    const fill = (): void => {
      while (!isOver && inFlight < runner.capacity) {
        const batch = schedule.next();
        if (!batch) break;
        inFlight++;
        play(batch).catch((error) => {
          reject(error);
          end();
        });
      }
      if (inFlight === 0) end();
    };
    signal?.addEventListener('abort', end);
    if (signal?.aborted) end();
    else fill();
  });
}
