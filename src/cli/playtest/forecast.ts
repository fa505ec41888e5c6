import type { Batch, Tally } from '../../lab/internal.js';

/**
 * Estimates how long the rest of a playtest will take. Bots differ a hundredfold in cost, so each bot is timed
 * separately.
 */
export class Forecast {
  /** For each bot, its total time and fights so far, and how many fights of the present playtest it has done. */
  private readonly records = new Map<string, { ms: number; fights: number; done: number }>();
  /** The batches that have been sent and are not finished, oldest first. */
  private readonly underWay = new Set<Batch>();
  private readonly startedAt: number;
  private lastResultAt: number;
  private fightsEach = 0;

  /** If `threads` is unknown, it is estimated from how much work has been done in parallel so far. */
  constructor(
    private readonly bots: number,
    private readonly threads: number | undefined,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.startedAt = now();
    this.lastResultAt = now();
  }

  /** Call this when a playtest of `total` fights begins. */
  begin(total: number): void {
    this.fightsEach = total / this.bots;
    for (const record of this.records.values()) record.done = 0;
  }

  sent(batch: Batch): void {
    this.underWay.add(batch);
  }

  played(batch: Batch, { played, ms = 0 }: Pick<Tally, 'played' | 'ms'>): void {
    const last = this.records.get(batch.bot) ?? { ms: 0, fights: 0, done: 0 };
    this.records.set(batch.bot, { ms: last.ms + ms, fights: last.fights + played, done: last.done + played });
    this.underWay.delete(batch);
    this.lastResultAt = this.now();
  }

  /** This is only a lower bound until every bot has finished a fight. */
  get secondsLeft(): number {
    let [spent, left] = [0, 0];
    for (const { ms, fights, done } of this.records.values()) {
      spent += ms;
      left += (ms / fights) * (this.fightsEach - done);
    }
    // A bot's first fight may take minutes. The oldest batch is surely being played, so the time spent waiting for it
    // counts.
    const [oldest] = this.underWay;
    if (oldest && !this.records.has(oldest.bot)) left += (this.now() - this.lastResultAt) * this.fightsEach;
    return left / (this.threads ?? Math.max(spent / (this.now() - this.startedAt), 1)) / 1000;
  }

  /** Such as `about 3 min`. */
  toString(): string {
    const seconds = this.secondsLeft;
    const long = seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
    return `${this.records.size === this.bots ? 'about' : 'at least'} ${seconds < 100 ? `${Math.ceil(seconds)} s` : long}`;
  }
}
