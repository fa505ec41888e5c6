// Judges one situation of the real fight, in each of its futures. Before it calls a failure the enemy's fault, it makes
// sure that the hero could not have avoided it by escaping the attacks before in another way.
import type { LiveGame } from '../../../game/internal.js';
import { earliestStart, type SearchSettings } from '../settings.js';
import { type Future, type Run, readyFuture, type Situation, surprisedFuture } from './future.js';
import { type Conflict, isConflict, Strategy } from './strategy.js';
import { FightTrial, type Reseed } from './trial.js';
import type { Stage, Variation, Variations } from './variations.js';

/** A future in which the hero could not stay unhurt. */
export interface Unfairness extends Conflict {
  readonly situation: Situation;
  /** The variation of each future that is known to have one. */
  readonly variations: ReadonlyMap<readonly Reseed[], Variation>;
  /** Whether the hero could have escaped, had he been able to act as soon as the threat showed. */
  readonly isTooFast: boolean;
  /** Whether the hero was not at rest, so that the failure stands only if no earlier choice of his would have avoided it. */
  readonly dependsOnPast: boolean;
}

/** Whether a failure is the enemy's doing. After a bot's turn, it may come of the trouble that the bot has got into. */
export function isBlamed({ isPastUnknown }: Situation, { dependsOnPast }: Pick<Unfairness, 'dependsOnPast'>): boolean {
  return !(isPastUnknown && dependsOnPast);
}

/** Inputs with which the fight can go on. They may begin at an earlier situation than the one that was judged. */
export interface Escape {
  readonly situation: Situation;
  readonly run: Run;
  /** The run must be played at least this far, in its own ticks. */
  readonly minTicks: number;
}

// These are in seconds.
/** A threat that follows a shorter calm is part of a chain, and the hero may expect it. */
const MIN_CALM = 0.25;
/** A blow with no wind-up of its own may belong to the last wind-up, unless the calm has lasted this long. */
const MIN_CALM_BEFORE_BLOW = 0.9;
/** The hero is rested if he has not had to escape anything for this long. */
const REST = 1;
/** A search from an earlier situation goes on for this long after the hit. */
const AFTER_HIT = 0.5;
/** Every search is first given this share of the budget. The whole budget is spent only on what would be reported. */
const QUICK_SHARE = 1 / 15;
const NEAR_MISS_SHARE = 1 / 4;

interface Strategies {
  /** For the futures in which a threat follows a calm, so that the hero must react to it. */
  readonly surprised: Strategy;
  readonly ready: Strategy;
}

export class SituationJudge {
  /** How many futures have been judged. */
  futures = 0;
  private readonly rate: number;

  /** A hero who is nearer to an enemy than `minDistance` may have put himself there. */
  constructor(
    private readonly game: LiveGame,
    private readonly settings: SearchSettings,
    private readonly variations: Variations,
    private readonly minDistance: number,
  ) {
    this.rate = game.definition.ticksPerSecond;
  }

  /** `earlier` has the situations that led to this one, the nearest first. `onRun` gets each escape that is found. */
  judge(
    situation: Situation,
    earlier: readonly Situation[],
    stage: Stage,
    onRun: (run: Run) => void,
  ): Escape | Unfairness {
    const { settings, variations } = this;
    const trial = this.trialFrom(situation);
    const strategies = { surprised: new Strategy(settings), ready: new Strategy(settings) };
    const known = new Map<readonly Reseed[], Variation>();
    const escapes = new Map<Variation, Escape>();
    for (const variation of variations.of(situation.tick, stage, this.game.verifier?.hasOwnGenerator ?? false)) {
      known.set(variation.reseeds, variation);
      const within = (budget: number) =>
        this.judgeFuture(trial, situation, earlier, variation.reseeds, strategies, budget);
      // Winning would end the playthrough, so it counts as an escape only when no other is found quickly.
      trial.mayWin = false;
      let result = within(settings.randomBudget * QUICK_SHARE);
      trial.mayWin = true;
      if (isConflict(result) && isBlamed(situation, result)) result = within(settings.randomBudget);
      // A miss by a few ticks may be the search's bad luck, so it is searched once more.
      if (isConflict(result) && isBlamed(situation, result) && this.isNearMiss(result))
        result = within(settings.randomBudget);
      this.futures++;
      if (isConflict(result)) return { ...result, situation, variations: known };
      if (escapes.size === 0 || result.situation === situation) escapes.set(variation, result);
      onRun(result.run);
      if (result.situation === situation) variations.addRun(result.run, variation);
    }
    const judged = [...escapes.keys()];
    return escapes.get(situation.move === undefined ? variations.follow(judged) : judged[0]) as Escape;
  }

  trialFrom({ snapshot, isBlowAwaited }: Situation, minTime?: number): FightTrial {
    this.game.rewind(snapshot);
    return new FightTrial(this.game, this.settings.rules, isBlowAwaited, minTime);
  }

  isRestedAt({ lastEscapeAt }: Situation, tick: number): boolean {
    return tick - lastEscapeAt >= REST * this.rate;
  }

  private judgeFuture(
    trial: FightTrial,
    situation: Situation,
    earlier: readonly Situation[],
    reseeds: readonly Reseed[],
    strategies: Strategies,
    budget: number,
  ): Escape | (Conflict & Pick<Unfairness, 'isTooFast' | 'dependsOnPast'>) {
    const future = this.surprise(trial, situation, reseeds);
    const surprised = future && strategies.surprised.add(future, budget);
    if (surprised && !isConflict(surprised)) return { situation, run: surprised, minTicks: 0 };

    const isRested = future !== undefined && this.isRested(situation, future);
    const isTooFast = surprised !== undefined && this.isTooFast(situation, surprised, isRested, budget);
    if (surprised && (isTooFast || situation.move !== undefined))
      return { ...surprised, isTooFast, dependsOnPast: false };
    const ready = strategies.ready.add(readyFuture(trial, reseeds), budget);
    if (!isConflict(ready)) {
      // A rested hero could escape only by knowing what was coming.
      if (surprised && isRested) return { ...surprised, isTooFast, dependsOnPast: false };
      return { situation, run: ready, minTicks: 0 };
    }
    for (const before of earlier) {
      const found = this.backtrack(before, situation, ready, budget / earlier.length);
      if (found) return found;
    }
    return isRested && surprised
      ? { ...surprised, isTooFast, dependsOnPast: false }
      : { ...ready, isTooFast, dependsOnPast: true };
  }

  /** The future in which the hero has to react to a new threat. It is undefined if there is no such threat to react to. */
  private surprise(trial: FightTrial, situation: Situation, reseeds: readonly Reseed[]): Future | undefined {
    const { calmSince, idling, move, isBlowAwaited } = situation;
    if (calmSince === undefined) return undefined;
    const future = surprisedFuture(trial, reseeds, idling, earliestStart(this.settings));
    if (!future?.onset) return future;
    const { tick, sign, isOnFloor } = future.onset;
    const calm = (situation.tick + tick - calmSince) / this.rate;
    const isNew = sign?.telegraph !== undefined ? calm >= MIN_CALM : calm >= MIN_CALM_BEFORE_BLOW && !isBlowAwaited;
    return isNew && (isOnFloor || move !== undefined) ? future : undefined;
  }

  /** Whether the futures of a conflict can be escaped by a hero whose timing is exact. */
  private isNearMiss({ futures, isTooFast }: Conflict & Pick<Unfairness, 'isTooFast'>): boolean {
    const exact = new Strategy({ ...this.settings, window: 1 });
    const budget = this.settings.randomBudget * NEAR_MISS_SHARE;
    return !isTooFast && futures.every((future) => !isConflict(exact.add(future, budget)));
  }

  private isRested(situation: Situation, { onset }: Future): boolean {
    return this.isRestedAt(situation, situation.tick + (onset?.tick ?? 0));
  }

  /** Whether it is only the hero's reaction time that stands between him and an escape. */
  private isTooFast(situation: Situation, { futures }: Conflict, isRested: boolean, budget: number): boolean {
    const [{ trial, reseeds, onset, isHitFirst }] = futures;
    if (futures.length > 1 || !onset) return false;
    if (isHitFirst) return true;
    if (!isRested && onset.distance < this.minDistance) return false;
    const prompt = surprisedFuture(trial, reseeds, situation.idling, 0) as Future;
    return !isConflict(new Strategy(this.settings).add(prompt, budget * QUICK_SHARE));
  }

  /** Searches from an earlier situation for inputs that also get the hero past the hit of a conflict. */
  private backtrack(from: Situation, failed: Situation, conflict: Conflict, budget: number): Escape | undefined {
    const minTicks = failed.tick - from.tick + (conflict.bestTry.hit?.tick ?? 0);
    const trial = this.trialFrom(from, minTicks + AFTER_HIT * this.rate);
    const courses = conflict.futures.map(({ reseeds }) => [...(from.followed ?? []), ...reseeds]);
    const surprises = courses.map((reseeds) => this.surprise(trial, from, reseeds));
    const isSurprised = surprises.every((future) => future && this.isRested(from, future));
    const strategy = new Strategy(this.settings);
    let run: Run | undefined;
    for (const [i, reseeds] of courses.entries()) {
      const result = strategy.add(isSurprised ? (surprises[i] as Future) : readyFuture(trial, reseeds), budget);
      if (isConflict(result)) return undefined;
      run ??= result;
    }
    return { situation: from, run: run as Run, minTicks };
  }
}
