// Limits the work of `frames`. The limits are in ticks and never in real time, so that a result is the same on every
// machine.
import type { LiveGame } from '../../game/internal.js';
import { Effort } from '../dodge/effort.js';
import { TICK_COSTS } from '../tick-cost.js';

/** Thrown out of a measurement that has played all of its ticks. */
class OutOfTicks extends Error {}

/** How many ticks a whole run may play in a small scene. */
const RUN_TICKS = 1_600_000;

/** Shares a run's ticks between its attacks, and an attack's between its measurements. Unused ticks are passed on. */
export class Budget extends Effort {
  private readonly runLimit: number;
  private attackLimit = Infinity;
  private limit = Infinity;

  constructor(game: LiveGame) {
    super(game, undefined);
    // A scene's enemies are measured one at a time, so their number does not add to its cost.
    const { staging } = game;
    this.runLimit = RUN_TICKS / (staging?.hasPhysics ? TICK_COSTS.physics : staging ? 1 : this.tickCost);
  }

  /** How many ticks the present attack may still play. */
  get ticksLeft(): number {
    return Math.max(this.attackLimit - this.ticks, 0);
  }

  /** `attacksLeft` includes the attack that begins. */
  beginAttack(attacksLeft: number): void {
    this.attackLimit = this.ticks + (this.runLimit - this.ticks) / attacksLeft;
  }

  /** Runs `work`, and stops it once it has played a share of `ticksLeft`. It returns whether the work finished. */
  finishes(share: number, work: () => void): boolean {
    this.limit = this.ticks + share * this.ticksLeft;
    try {
      work();
      return true;
    } catch (error) {
      if (error instanceof OutOfTicks) return false;
      throw error;
    } finally {
      this.limit = Infinity;
    }
  }

  override countTick(): void {
    super.countTick();
    if (this.ticks > this.limit) throw new OutOfTicks();
  }
}
