import type { Batch } from './batch.js';
import { type PlaytestPlan, tunablesAt } from './plan.js';

const MAX_BATCH_SIZE = 4096;

/**
 * Deals a plan's fights out in batches, a point at a time, with the bots taking turns. Bots differ a hundredfold in
 * cost, so each one's batches grow until a runner cuts one short.
 */
export class BatchSchedule {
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

  /** Takes back what was not played of a batch. */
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
