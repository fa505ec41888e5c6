import { foekitError } from '../../core/index.js';
import type { Scene } from '../../world/index.js';
import { type Batch, playWatched, type Runner } from './batch.js';
import { dispatch } from './dispatch.js';
import { type Plan, type PlaytestOptions, planOf } from './plan.js';
import type { PlaytestResult, SweepPoint } from './result.js';
import { Schedule } from './schedule.js';
import { resultOf, scoreOf } from './summary.js';
import { emptyLedger, type Ledger, merge } from './tally.js';

const FIGHTS_BETWEEN_REPORTS = 16;
/** Each costs a watchdog's whole wait, so a scene that always hangs would otherwise take hours. */
export const MOST_ABANDONED_IN_A_ROW = 10;

/** Has bots play many seeded fights. The result is the same however, and wherever, they are played. */
export async function playtest(scene: Scene, options: PlaytestOptions = {}): Promise<PlaytestResult> {
  const plan = planOf(scene, options);
  const { runner = inProcess(scene, options), signal, onProgress } = options;
  const totals = plan.bots.map(emptyLedger);
  const sweep = Object.keys(plan.settings.vary).length > 0 ? new Sweep(plan) : undefined;
  const progress = { played: 0, failed: 0, total: plan.total };
  let abandonedInARow = 0;

  await dispatch(new Schedule(plan), runner, signal, (batch, ledger) => {
    throwIfRefused(plan, ledger);
    merge(totals[plan.bots.indexOf(batch.bot)], ledger);
    sweep?.add(batch, ledger);
    progress.played += ledger.played;
    progress.failed += ledger.failed;
    onProgress?.({ ...progress });
    abandonedInARow = ledger.played > ledger.abandoned ? 0 : abandonedInARow + ledger.abandoned;
    return abandonedInARow < MOST_ABANDONED_IN_A_ROW;
  });
  return resultOf(plan, totals, sweep?.points() ?? []);
}

function inProcess(scene: Scene, { level }: PlaytestOptions): Runner {
  const isEnough = (played: number): boolean => played >= FIGHTS_BETWEEN_REPORTS;
  return { capacity: 1, play: (batch) => playWatched(scene, batch, level, { isEnough }) };
}

/** If the very first fight cannot start, the fault is in the settings, and no other would start either. */
function throwIfRefused({ seeds }: Plan, { failures: [first] }: Ledger): void {
  if (first?.refusal && first.point === 0 && first.seed === seeds.first)
    throw Object.assign(foekitError(first.refusal, '', ''), { message: first.message });
}

/** Keeps ledgers only for the points that are being played. A finished point shrinks to its scores. */
class Sweep {
  private readonly open = new Map<number, Ledger[]>();
  private readonly finished: SweepPoint[] = [];

  constructor(private readonly plan: Plan) {}

  add({ bot, point }: Batch, ledger: Ledger): void {
    const ledgers = this.ledgersAt(point);
    this.open.set(point, ledgers);
    merge(ledgers[this.plan.bots.indexOf(bot)], ledger);
    if (ledgers.some(({ played }) => played < this.plan.seeds.count)) return;
    this.finished[point] = this.scored(point);
    this.open.delete(point);
  }

  points(): SweepPoint[] {
    return this.plan.points.map((_, point) => this.finished[point] ?? this.scored(point));
  }

  private ledgersAt(point: number): Ledger[] {
    return this.open.get(point) ?? this.plan.bots.map(emptyLedger);
  }

  private scored(point: number): SweepPoint {
    const { points, bots } = this.plan;
    return { values: points[point], bots: this.ledgersAt(point).map((ledger, i) => scoreOf(bots[i], ledger)) };
  }
}
