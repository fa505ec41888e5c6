// Measures a punish window by playing it. The hero dodges the attack, walks up to the enemy, and begins a blow on one
// tick after another. A tick is in the window if that blow lands, and he can still dodge whatever comes next.
import type { Snapshot } from '../../core/index.js';
import type { Input, LiveGame } from '../../game/internal.js';
import { type HeroAbilities, inputOf } from '../abilities.js';
import type { Effort } from '../dodge/effort.js';
import { isStriking, nearestTargetOn, scaledTicks, withParts } from '../game-queries.js';
import { NO_INPUT } from '../moves.js';
import { groupBy } from '../text.js';
import { EvasionSearch, type Hold, inputAt, type Policy } from './evasion.js';
import { type AttackUse, type Observation, spreadOver, timingOf } from './timing.js';

/** The window of one use, or the step at which measuring it failed. `isFatal` means that the blow killed the enemy. */
export type Punish = { readonly ticks: number; readonly isFatal: boolean } | 'no escape' | 'no blow';

/** One way to strike: a control, how long it is held, and whether the hero steers toward the enemy as he presses it. */
interface Blow {
  readonly control: string;
  readonly ticks: number;
  readonly steers: boolean;
}

/** A play in which the hero dodges the attack and then walks up to the enemy, without striking. */
interface Approach {
  readonly holds: readonly Hold[];
  /** A snapshot of tick `from`, which is the first after the attack's active time. */
  readonly snapshot: Snapshot;
  readonly from: number;
  /** The tick at which the hero is hurt, the enemy's next attack becomes active, or the longest window ends. */
  readonly until: number;
  /** For how many of those ticks the hero stands beside the enemy. */
  readonly ticksBeside: number;
}

// These are in ticks at 60 a second.
/** A longer window is cut off at this length. */
export const MAX_WINDOW = 600;
/** A blow must land this soon after its control is released. */
const MAX_BLOW_DELAY = 75;
const CHARGED_HOLD = 90;
/** After his blow has landed, the hero must dodge the first hit that comes within this time. */
const DANGER_TIME = 240;
/** He has dodged a hit if he is still unhurt this long after it would have come. */
const CLEAR_TIME = 40;
/** Shots that last longer than this after the attack are not waited for. */
const MAX_SHOT_WAIT = 120;
/** Blows are tried this far apart, and then on the ticks between two that went differently. */
const SCAN_STEP = 8;

/** On a long approach, the blows are further apart, so that there are about this many. */
const MAX_SCANS = 16;
/** The hero stops this many tiles from the enemy's body, and two ticks of running more. */
const STAND_OFF = 0.1;
const MAX_PLANS = { fine: 400, rough: 6 } as const;
/** If a blow lands in none of this many approaches, it is not tried in the others. */
const MAX_FAILED_APPROACHES = { fine: 6, rough: 2 } as const;

export class PunishMeter {
  private readonly search: EvasionSearch;
  private enemyId = 0;

  /** The hero waits for `reaction` ticks before he dodges. A `rough` search tries fewer escapes and timings. */
  constructor(
    private readonly game: LiveGame,
    private readonly abilities: HeroAbilities,
    private readonly reaction: number,
    effort: Effort,
    private readonly detail: 'fine' | 'rough',
  ) {
    const { steering, moves, modifiers, attacks, areAttacksGuessed } = abilities;
    // In a user's game, a button that seems to do nothing may be a block or a parry.
    const buttons = game.staging ? moves : [...moves, ...modifiers, ...(areAttacksGuessed ? attacks : [])];
    const dodges = buttons.filter((button) => areAttacksGuessed || !attacks.includes(button));
    const choices = [...dodges.flatMap((button) => steering.map((held) => [...held, button])), ...steering];
    this.search = new EvasionSearch(game, choices.map(inputOf), effort, detail === 'fine');
  }

  measure(use: AttackUse): Punish {
    this.enemyId = use.enemyId;
    const approaches = this.findApproaches(use);
    if (approaches.length === 0) return 'no escape';
    for (const ticks of [1, scaledTicks(this.game, CHARGED_HOLD)]) {
      const blows = this.abilities.attacks.flatMap((control) =>
        [true, false].map((steers) => ({ control, ticks, steers })),
      );
      const results = blows.flatMap((blow) => this.measureBlow(approaches, blow) ?? []);
      if (results.length > 0) return results.reduce((best, each) => (each.ticks > best.ticks ? each : best));
    }
    return 'no blow';
  }

  /** Finds ways to dodge the attack, with those first that leave the hero beside the enemy for longest. */
  private findApproaches(use: AttackUse): Approach[] {
    const { game, detail } = this;
    const { activeUntil = 0, shotsUntil, nextAttackAt = Infinity } = use.timing;
    use.begin().close();
    const [start, firstTick] = [game.snapshot(), game.tick];
    const shotsGone = Math.min(shotsUntil, nextAttackAt - 1, activeUntil + scaledTicks(game, MAX_SHOT_WAIT));
    const earliest = firstTick + this.reaction;
    const until = firstTick + Math.max(activeUntil - 1, shotsGone);
    const plans: (readonly Hold[])[] = [];
    // The hero either makes for the enemy as soon as he can react, or waits where he is until the attack is over.
    for (const waitUntil of [earliest, firstTick + activeUntil]) {
      const wait = { input: NO_INPUT, from: firstTick, until: waitUntil };
      const limit = plans.length + MAX_PLANS[detail];
      for (const plan of this.search.plans(start, { policy: this.walkUp, earliest, until }, [wait]))
        if (plans.push(plan.map((hold) => ({ ...hold, until: Math.min(hold.until, until) }))) === limit) break;
    }
    // Of the plans that use the same inputs, the earliest frees the hero soonest, and the latest leaves him nearest.
    const lastStart = (plan: readonly Hold[]): number => (plan.at(-1) as Hold).from;
    const keyOf = (plan: readonly Hold[]): string =>
      JSON.stringify([plan[0].until, plan.map((hold) => [hold.input, hold.until === until || hold.until - hold.from])]);
    const extremes = groupBy(plans, keyOf).flatMap((alike) => {
      const sorted = alike.sort((a, b) => lastStart(a) - lastStart(b));
      return sorted.length > 1 ? [sorted[0], sorted[sorted.length - 1]] : sorted;
    });
    return extremes
      .flatMap((holds) => this.playApproach(use, holds) ?? [])
      .sort((a, b) => b.ticksBeside - a.ticksBeside || lastStart(a.holds) - lastStart(b.holds));
  }

  /** The attack's timing is read again, as it may depend on where the hero goes. */
  private playApproach(use: AttackUse, holds: readonly Hold[]): Approach | undefined {
    const { game } = this;
    const observer = use.begin();
    const [start, firstTick] = [game.snapshot(), game.tick];
    const longest = scaledTicks(game, MAX_WINDOW);
    const seen: Observation[] = [];
    const isBeside: boolean[] = [];
    let isNextActive = false;
    try {
      let isInNext = false;
      for (;;) {
        const now = observer.observe();
        seen.push(now);
        isBeside.push(inputAt(game, holds, this.walkUp) === NO_INPUT && this.walkUp() === NO_INPUT);
        isInNext ||= now.beginsNextAttack;
        isNextActive = isInNext && (now.harm !== undefined || isStriking(game, this.enemyId));
        if (isNextActive) break;
        if (seen.length > (use.timing.activeUntil ?? 0) + longest || now.isGone || game.outcome) break;
        if (this.search.isHurtBy(inputAt(game, holds, this.walkUp))) break;
      }
    } finally {
      observer.close();
    }
    // An input that is given at one tick takes effect on the next, so both ends are a tick early.
    const until = isNextActive ? game.tick - 1 : game.tick;
    const { activeUntil: again, harm } = timingOf(seen);
    // A strike by code cannot be seen when it misses, so its time is taken from the use in which it hit.
    const activeUntil = String(harm) === String(use.timing.harm) ? again : use.timing.activeUntil;
    if (activeUntil === undefined || activeUntil > seen.length) return undefined;
    const from = firstTick + activeUntil - 1;
    this.search.rewind(start);
    this.search.firstHurt(holds, this.walkUp, from);
    const ticksBeside = isBeside.slice(activeUntil - 1).filter(Boolean).length;
    return { holds, snapshot: game.snapshot(), from, until: Math.min(until, from + longest), ticksBeside };
  }

  /** Measures the window of one blow on the first approach in which it lands, and on the one in which it lands soonest. */
  private measureBlow(approaches: readonly Approach[], blow: Blow): Exclude<Punish, string> | undefined {
    const landings: { approach: Approach; delay: number }[] = [];
    for (const [i, approach] of approaches.entries()) {
      if (landings.length === 0 && i === MAX_FAILED_APPROACHES[this.detail]) break;
      const until = Math.min(approach.until, approach.from + (landings.at(-1)?.delay ?? Infinity));
      const [run] = this.runsOf(approach, approach.from, until, () => this.lands(blow), true);
      if (run) landings.push({ approach, delay: run.from - approach.from });
    }
    if (landings.length === 0) return undefined;
    let isFatal = false;
    const isPunish = (): boolean => {
      if (!this.lands(blow)) return false;
      isFatal ||= !this.game.actor(this.enemyId)?.health;
      return this.canStayUnhurt();
    };
    const runs = spreadOver(landings, 2).flatMap(({ approach, delay }) =>
      this.runsOf(approach, approach.from + delay, approach.until, isPunish, false),
    );
    return { ticks: Math.max(0, ...runs.map(({ from, until }) => until - from)), isFatal };
  }

  /** Finds the stretches of an approach from whose ticks a test passes. With `isFirstOnly` it finds just the first start. */
  private runsOf(
    approach: Approach,
    from: number,
    until: number,
    test: () => boolean,
    isFirstOnly: boolean,
  ): { from: number; until: number }[] {
    const { game } = this;
    let base = approach.snapshot;
    const goTo = (tick: number): void => {
      this.search.rewind(base);
      this.search.firstHurt(approach.holds, this.walkUp, tick);
    };
    const runs: { from: number; until: number }[] = [];
    const step = Math.max(scaledTicks(game, SCAN_STEP), Math.ceil((until - from) / MAX_SCANS));
    let last = { tick: from - 1, passes: false };
    for (let tick = from; tick < until && last.tick < tick; tick = Math.min(tick + step, until - 1)) {
      goTo(tick);
      const snapshot = game.snapshot();
      const passes = test();
      if (passes !== last.passes) {
        let [low, high] = [last.tick, tick];
        while (high - low > 1) {
          const middle = Math.floor((low + high) / 2);
          goTo(middle);
          if (test() === passes) high = middle;
          else low = middle;
        }
        if (passes) runs.push({ from: high, until });
        else runs[runs.length - 1].until = high;
        if (isFirstOnly) break;
      }
      base = snapshot;
      last = { tick, passes };
    }
    return runs;
  }

  /** Begins a blow, and plays until it takes health from the enemy. It returns false if the hero is hurt first. */
  private lands({ control, ticks, steers }: Blow): boolean {
    const { game } = this;
    let health = this.enemyHealth();
    for (let tick = 0; tick < ticks + scaledTicks(game, MAX_BLOW_DELAY) && !game.outcome; tick++) {
      const held = [...(tick < ticks ? [control] : []), ...(tick === 0 && steers ? this.toEnemy().facing : [])];
      if (this.search.isHurtBy(inputOf(held))) return false;
      if (this.enemyHealth() < health) return true;
      health = this.enemyHealth();
    }
    return false;
  }

  private canStayUnhurt(): boolean {
    const { game } = this;
    const [start, earliest] = [game.snapshot(), game.tick];
    const policy = (): Input => NO_INPUT;
    const hurtAt = this.search.firstHurt([], policy, earliest + scaledTicks(game, DANGER_TIME));
    if (hurtAt === undefined) return true;
    return !this.search.plans(start, { policy, earliest, until: hurtAt + scaledTicks(game, CLEAR_TIME) }).next().done;
  }

  /** A blow on any of the enemy's parts counts too. */
  private enemyHealth(): number {
    return withParts(this.game, this.enemyId).reduce((sum, { health }) => sum + health, 0);
  }

  private readonly walkUp: Policy = () => {
    const { walking } = this.toEnemy();
    return walking.length > 0 ? inputOf(walking) : NO_INPUT;
  };

  /** The controls that turn the hero to the enemy, and those that bring him beside it and in line with it. */
  private toEnemy(): { facing: string[]; walking: string[] } {
    const { game, abilities } = this;
    const { hero, perspective, definition } = game;
    const whole = game.actor(this.enemyId);
    if (!whole) return { facing: [], walking: [] };
    const { x, y, actor: enemy } = nearestTargetOn(game, whole);
    const { left, right, up, down } = abilities.directions;
    const stride = abilities.runSpeed / definition.ticksPerSecond;
    const [dx, dy] = [x - hero.x, perspective === 'side' ? 0 : y - hero.y];
    const width = (hero.width + enemy.width) / 2;
    const depth = ((hero.depth ?? hero.height) + (enemy.depth ?? enemy.height)) / 2;
    const across = { control: dx < 0 ? left : right, apart: Math.abs(dx), touch: width };
    const along = { control: dy < 0 ? up : down, apart: Math.abs(dy), touch: depth };
    const [main, other] = across.apart >= along.apart ? [across, along] : [along, across];
    const isFar = main.apart > main.touch + STAND_OFF + 2 * stride;
    const isOutOfLine = other.apart > Math.max(other.touch / 2, stride);
    const [facing, aligning] = [main, other].map(({ control }) => (control === undefined ? [] : [control]));
    return { facing, walking: [...(isFar ? facing : []), ...(isOutOfLine ? aligning : [])] };
  }
}
