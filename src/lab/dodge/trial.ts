// A trial is one attack on the hero, which the search can play and rewind as often as it likes.
import type { Snapshot } from '../../core/index.js';
import type { Edit, Effect, Input, LiveGame } from '../../game/internal.js';
import { type InputHold, NO_INPUT } from '../moves.js';

export { type InputHold, NO_INPUT };

/** `going` is undecided, `hit` means that the hero was hurt, and `clear` means that he has escaped. */
type TrialStatus = 'going' | 'hit' | 'clear';

/** One tick of a trial, which the trial can be rewound to. */
export interface TrialSnapshot<Phase = unknown> {
  readonly snapshot: Snapshot;
  readonly tick: number;
  readonly phase: Phase;
  readonly calmTicks: number;
}

/** If an attack never ends, or a trap never goes, surviving it for this many seconds counts as an escape. */
export const MAX_TRIAL_SECONDS = 20;

/**
 * One attack on the hero. It begins at the game's present tick, which is the trial's tick 0, and lasts until the hero
 * is hit or is clear. `Phase` records how far the attack has come. The game must rewind synchronously.
 */
export abstract class DodgeTrial<Phase = unknown> {
  tick = 0;
  /** For how many ticks in a row there has been no hazard. */
  calmTicks = 0;
  readonly start: TrialSnapshot<Phase>;
  private readonly lastTick: number;

  constructor(
    readonly game: LiveGame,
    protected phase: Phase,
  ) {
    this.start = this.save();
    this.lastTick = MAX_TRIAL_SECONDS * game.definition.ticksPerSecond;
  }

  save(): TrialSnapshot<Phase> {
    const { tick, phase, calmTicks } = this;
    return { snapshot: this.game.snapshot(), tick, phase, calmTicks };
  }

  rewind({ snapshot, tick, phase, calmTicks }: TrialSnapshot<Phase>): void {
    this.game.rewind(snapshot);
    this.tick = tick;
    this.phase = phase;
    this.calmTicks = calmTicks;
  }

  /** Holds an input for some ticks, or until the trial is decided. A recorder can be given as the `stepper`. */
  hold(input: Input, ticks: number, stepper: Pick<LiveGame, 'step'> = this.game): TrialStatus {
    const { game } = this;
    for (let left = ticks; left > 0; left--) {
      const effects = stepper.step(input, this.beforeTick());
      this.tick++;
      if (game.hero.health === 0 || (game.outcome === 'lost' && !game.staging) || effects.some(this.isHit))
        return 'hit';
      if (this.afterTick(input) || this.tick >= this.lastTick) return 'clear';
    }
    return 'going';
  }

  /** Plays some moves from a snapshot, and then presses nothing until the trial is decided. */
  play(from: TrialSnapshot<Phase>, moves: readonly InputHold[], stepper?: Pick<LiveGame, 'step'>): TrialStatus {
    this.rewind(from);
    let status: TrialStatus = 'going';
    for (const { input, ticks } of [...moves, { input: NO_INPUT, ticks: Infinity }])
      if (status === 'going') status = this.hold(input, ticks, stepper);
    return status;
  }

  /** Presses nothing, and returns a snapshot of each tick before the hero is hit. It returns undefined if he never is. */
  playIdle(): TrialSnapshot[] | undefined {
    const snapshots: TrialSnapshot[] = [];
    let status: TrialStatus = 'going';
    while (status === 'going') {
      snapshots.push(this.save());
      status = this.hold(NO_INPUT, 1);
    }
    return status === 'hit' ? snapshots : undefined;
  }

  /** A number that is equal for states with the same future. It is undefined if the game's state cannot be read. */
  abstract key(): number | undefined;

  /** Returns the edits to make in the coming tick. */
  protected abstract beforeTick(): readonly Edit[] | undefined;

  /** Updates `phase` and `calmTicks`, and returns whether the hero is clear. */
  protected abstract afterTick(input: Input): boolean;

  private readonly isHit = ({ type, actor }: Effect): boolean => type === 'hit' && actor === this.game.hero.id;
}
