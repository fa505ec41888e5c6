import { foekitError } from '../../core/index.js';
import { checkedGame, type Game, type GameSpec, type RunningGame } from '../../game/internal.js';
import type { World } from '../../world/index.js';
import { yieldAndCheckAbort } from '../task.js';
import { type Batch, playBatch, type Runner } from './batch.js';
import { dispatch } from './dispatch.js';
import { botIndex, type FightOptions, type PlaytestPlan, type PlaytestOptions, planPlaytest } from './plan.js';
import type { PlaytestResult, SweepPoint } from './result.js';
import { BatchSchedule } from './schedule.js';
import { buildResult, scoreBot } from './summary.js';
import { emptyTally, mergeTally, type Tally } from './tally.js';

const FIGHTS_BETWEEN_REPORTS = 16;
/** Each costs a watchdog's whole wait, so a scene that always hangs would otherwise take hours. */
export const MAX_ABANDONED_IN_A_ROW = 10;

/** Has bots play many seeded fights. The result is the same however, and wherever, they are played. */
export function playtest<Running extends RunningGame = World>(
  game: Game<Running>,
  options: PlaytestOptions<Running> = {},
): Promise<PlaytestResult> {
  return playtestOn(undefined, game, options);
}

/** Without a runner, the fights are played on this thread, where nothing can end an endless loop. */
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

/** If the very first fight cannot start, the fault is in the settings, and no other would start either. */
function throwIfRefused({ seeds }: PlaytestPlan, { failures: [first] }: Tally): void {
  if (first?.refusal && first.point === 0 && first.seed === seeds.first)
    throw Object.assign(foekitError(first.refusal, '', ''), { message: first.message });
}

/** Keeps tallies only for the points that are being played. A finished point shrinks to its scores. */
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
