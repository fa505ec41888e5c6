// Chooses which futures of a situation to judge. It goes through the draws that were seen in each play, and makes a
// variation for each outcome that has not been tried yet.
import {
  type Draw,
  type DrawOutcome,
  drawsDuring,
  hasOutcome,
  outcomesOf,
  purposeKey,
  reseed,
  SeedFinder,
  type SeedResult,
} from '../../draws.js';
import type { Effort } from '../effort.js';
import { inputIn, type Run, type SeenDraw } from './future.js';
import type { Reseed } from './trial.js';

/** A future to judge, and the draws that were steered to make it. */
export interface Variation {
  readonly reseeds: readonly Reseed[];
  readonly steered: readonly SeenDraw[];
  /** Names the outcome that the last steered draw was given, if that is a major outcome. */
  readonly outcome?: string;
  /** Whether that outcome is too rare for the fight to meet it by luck. */
  readonly isRare?: boolean;
}

/** How much work a playthrough can spare at present: none, only enough for new outcomes, or enough for repeats too. */
export type Allowance = 'none' | 'new' | 'all';

/** How far a fight has gone. An outcome is tried again at each stage, because the code behind it may have changed. */
export interface Stage {
  readonly fine: string;
  /** Minor outcomes are too many to repeat at each fine stage. */
  readonly coarse: string;
}

export const UNVARIED: Variation = { reseeds: [], steered: [] };

const MAX_STEERED = 4;
const RARE_ODDS = 0.1;
/** How many seeds are tried for one draw in a small scene. */
const MAX_SEED_TRIES = 60_000;
const MIN_SEED_TRIES = 2000;
/** How many times a situation is simply reseeded, if the game has a generator whose draws cannot be seen. */
const SAMPLES = 24;

export class Variations {
  /** The outcomes of every draw that was seen, and those among them that were judged. */
  readonly seen = new Set<string>();
  readonly tried = new Set<string>();
  private readonly triedAtStage = new Set<string>();
  private readonly timesFollowed = new Map<string | undefined, number>();
  private readonly seeds: SeedFinder;
  private pending: { readonly run: Run; readonly parent: Variation; readonly draw: SeenDraw }[] = [];
  private samples = 0;

  constructor(
    private readonly effort: Effort,
    private readonly allowance: () => Allowance,
  ) {
    this.seeds = new SeedFinder(Math.max(MAX_SEED_TRIES / effort.tickCost, MIN_SEED_TRIES));
  }

  /** Notes the draws of a play that has been judged, so that their other outcomes are tried. */
  addRun(run: Run, parent: Variation): void {
    const last = parent.steered.at(-1);
    for (const draw of run.draws) {
      const isLater = !last || draw.tick > last.tick || (draw.tick === last.tick && draw.index > last.index);
      if (isLater && parent.steered.length < MAX_STEERED) this.pending.push({ run, parent, draw });
    }
  }

  /** Yields the variations of one situation. The caller passes the run of each to `addRun`. */
  *of(startTick: number, stage: Stage, hasOwnGenerator: boolean): Generator<Variation> {
    this.pending = [];
    yield UNVARIED;
    for (const { run, parent, draw } of this.pending) {
      const wanted = outcomesOf(draw.purpose).filter((outcome) => this.isWanted(draw, outcome, parent, stage));
      if (wanted.length === 0) continue;
      // The hero's inputs may move the two draws a little, so the reseed comes halfway between them.
      const tick = startTick + (draw.previousTick < 0 ? 0 : Math.ceil((draw.previousTick + 1 + draw.tick) / 2));
      const earlier = parent.reseeds.filter((each) => each.tick < tick);
      for (const [outcome, { seed, fraction }] of this.findSeeds(run, draw, wanted)) {
        if (!this.isWanted(draw, outcome, parent, stage)) continue;
        this.markTried(draw, outcome, parent, stage);
        const steered = [...parent.steered, { ...draw, fraction }];
        yield {
          reseeds: [...earlier, { tick, seed }],
          steered,
          outcome: outcome.isMinor ? undefined : keyOf(draw, outcome),
          isRare: !outcome.isMinor && outcome.to - outcome.from < RARE_ODDS,
        };
      }
    }
    for (let left = hasOwnGenerator ? SAMPLES : 0; left > 0 && this.allowance() === 'all'; left--)
      yield { ...UNVARIED, reseeds: [{ tick: startTick, seed: --this.samples }] };
  }

  /**
   * Chooses the variation in which the fight goes on. A draw may have its effect long after a trial has ended, so the rare
   * outcomes take turns. If there is none, it is the first variation.
   */
  follow(judged: readonly Variation[]): Variation {
    const timesOf = ({ outcome }: Variation): number => this.timesFollowed.get(outcome) ?? 0;
    const rare = judged.filter(({ isRare, steered }) => isRare && steered.length === 1 && steered[0].isEarly);
    const [chosen = judged[0]] = rare.sort((a, b) => timesOf(a) - timesOf(b));
    this.timesFollowed.set(chosen.outcome, timesOf(chosen) + 1);
    return chosen;
  }

  private isWanted(draw: SeenDraw, outcome: DrawOutcome, parent: Variation, stage: Stage): boolean {
    // A minor outcome is tried when its attack is a trial's first, which every attack is in turn.
    if (outcome.isMinor && !draw.isEarly) return false;
    const key = keyOf(draw, outcome);
    this.seen.add(key);
    if (hasOutcome(draw, outcome)) this.markTried(draw, outcome, parent, stage);
    const allowance = this.allowance();
    if (allowance === 'new') return !outcome.isMinor && !this.tried.has(key);
    return allowance === 'all' && !this.triedAtStage.has(stageKeyOf(draw, outcome, parent, stage));
  }

  private markTried(draw: SeenDraw, outcome: DrawOutcome, parent: Variation, stage: Stage): void {
    this.tried.add(keyOf(draw, outcome));
    this.triedAtStage.add(stageKeyOf(draw, outcome, parent, stage));
  }

  private findSeeds(run: Run, draw: SeenDraw, wanted: readonly DrawOutcome[]): Map<DrawOutcome, SeedResult> {
    const { trial, reseeds } = run.future;
    const { game } = trial;
    trial.rewind(trial.startOf(reseeds));
    while (trial.tick < draw.tick) trial.step(inputIn(run, trial.tick));
    const before = trial.save();
    const input = inputIn(run, draw.tick);
    const purpose = purposeKey(draw.purpose);
    return this.seeds.find(`${draw.place} ${draw.index}`, wanted, (seed): Draw | undefined => {
      trial.rewind(before);
      this.effort.countTick();
      reseed(game, seed);
      const again = drawsDuring(() => game.step(input))[draw.index];
      return again && purposeKey(again.purpose) === purpose ? again : undefined;
    });
  }
}

function keyOf({ place }: SeenDraw, { from, to }: DrawOutcome): string {
  return `${place} ${from} ${to}`;
}

/** A major outcome is also tried once after each outcome of one earlier draw, because two draws may be unfair together. */
function stageKeyOf(draw: SeenDraw, outcome: DrawOutcome, parent: Variation, stage: Stage): string {
  const key = keyOf(draw, outcome);
  if (outcome.isMinor) return `${stage.coarse} ${key}`;
  const isPair = parent.steered.length === 1 && parent.outcome !== undefined;
  return `${isPair ? `${stage.coarse} ${parent.outcome}` : stage.fine} ${draw.isEarly} ${key}`;
}
