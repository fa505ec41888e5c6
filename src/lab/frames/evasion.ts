// A quick search for a way to stay unhurt. The hero follows a default policy, and interrupts it to hold one input
// shortly before each hit. The searches of `dodge` cannot follow a policy, and are too slow to run hundreds of times.
import type { Snapshot } from '../../core/index.js';
import type { Effect, Input, LiveGame } from '../../game/internal.js';
import type { Effort } from '../dodge/effort.js';
import { scaledTicks } from '../game-queries.js';

/** An input that is held from one tick until another. The ticks are the game's own. */
export interface Hold {
  readonly input: Input;
  readonly from: number;
  readonly until: number;
}

/** What the hero holds when no `Hold` applies. It may depend only on the game's state. */
export type Policy = () => Input;

/** What a search is asked for. */
export interface EvasionTask {
  readonly policy: Policy;
  /** The first tick at which a hold may begin. */
  readonly earliest: number;
  /** The tick until which the hero must be unhurt. */
  readonly until: number;
}

// These are in ticks at 60 a second.
/** How long before a hit a hold may begin. A game that is quick to play also tries each tick up to `FINE_LEAD`. */
const LEADS = [4, 10, 18, 28, 40, 60, 90];
const FINE_LEAD = 40;
const SHORT_HOLD = 15;
/** A plan has at most this many holds. */
const MAX_HOLDS = 4;

/** The input at the game's present tick. A later hold replaces an earlier one. */
export function inputAt(game: LiveGame, holds: readonly Hold[], policy: Policy): Input {
  return holds.findLast(({ from, until }) => from <= game.tick && game.tick < until)?.input ?? policy();
}

export class EvasionSearch {
  private readonly leads: readonly number[];

  /** `choices` are the inputs that the hero may hold. Without `isFine`, only a few timings of each are tried. */
  constructor(
    private readonly game: LiveGame,
    private readonly choices: readonly Input[],
    private readonly effort: Effort,
    isFine: boolean,
  ) {
    const fine = isFine ? Array.from({ length: scaledTicks(game, FINE_LEAD) }, (_, i) => i + 1) : [];
    this.leads = [...new Set([...LEADS.map((ticks) => scaledTicks(game, ticks)), ...fine])];
  }

  /** Plays a tick, and returns whether the hero was hit, lost health or lost the fight. */
  isHurtBy(input: Input): boolean {
    const { game } = this;
    const { id, health } = game.hero;
    const isHit = ({ type, actor }: Effect): boolean => type === 'hit' && actor === id;
    this.effort.countTick();
    return game.step(input).some(isHit) || game.hero.health < health || game.outcome === 'lost';
  }

  /** Plays on until a tick, and returns the tick at which the hero is first hurt, if he is. */
  firstHurt(holds: readonly Hold[], policy: Policy, until: number): number | undefined {
    const { game } = this;
    while (game.tick < until && game.outcome !== 'won')
      if (this.isHurtBy(inputAt(game, holds, policy))) return game.tick;
    return undefined;
  }

  rewind(snapshot: Snapshot): void {
    this.game.rewind(snapshot);
    this.effort.countRewind();
  }

  /** Yields the plans that keep the hero unhurt from a snapshot on. The caller may use the game between two plans. */
  *plans(start: Snapshot, task: EvasionTask, holds: readonly Hold[] = []): Generator<readonly Hold[]> {
    const { game } = this;
    const { policy, earliest, until } = task;
    this.rewind(start);
    const hurtAt = this.firstHurt(holds, policy, until);
    if (hurtAt === undefined) return yield holds;
    if (holds.length === MAX_HOLDS) return;

    const starts = [...new Set([...this.leads.map((lead) => hurtAt - lead), earliest])].filter(
      (tick) => tick >= earliest && tick < hurtAt,
    );
    const snapshots = new Map<number, Snapshot>();
    this.rewind(start);
    for (const tick of starts.toSorted((a, b) => a - b)) {
      this.firstHurt(holds, policy, tick);
      snapshots.set(tick, game.snapshot());
    }

    let longest = { hurtAt, holds };
    let hasFound = false;
    for (const from of starts) {
      for (const input of this.choices) {
        for (const end of [Infinity, from + 1, from + scaledTicks(game, SHORT_HOLD)]) {
          const plan = [...holds, { input, from, until: end }];
          this.rewind(snapshots.get(from) as Snapshot);
          const tick = this.firstHurt(plan, policy, until);
          if (tick === undefined) {
            hasFound = true;
            yield plan;
          } else if (tick === hurtAt) break;
          else if (tick > longest.hurtAt) longest = { hurtAt: tick, holds: plan };
        }
      }
    }
    if (hasFound || longest.holds === holds) return;
    yield* this.plans(start, { ...task, earliest: (longest.holds.at(-1) as Hold).from + 1 }, longest.holds);
  }
}
