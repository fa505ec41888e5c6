// A trial of the real fight, in which nothing is muted or parked. It lasts for about two attacks.
import type { Edit, LiveGame } from '../../../game/internal.js';
import { reseed } from '../../draws.js';
import { PATH_SEPARATOR } from '../../text.js';
import { DodgeTrial, type TrialRules, type TrialSnapshot } from '../trial.js';

/** What one enemy shows of an attack. */
export interface Sign {
  readonly id: number;
  readonly kind: string;
  readonly telegraph: string | undefined;
  readonly attack: string | undefined;
}

/** Everything that threatens the hero at one tick. */
export interface Threats {
  readonly signs: readonly Sign[];
  /**
   * How many hostile projectiles there are, and how many of those are moving or winding up. All the bullets of patterns
   * count as one projectile, and as one more on a tick in which any is fired.
   */
  readonly shots: number;
  readonly activeShots: number;
}

/** Gives the game's random streams new states, just before it plays the tick after `tick`. */
export interface Reseed {
  readonly tick: number;
  readonly seed: number;
}

/** A new object is made when something changes, so a snapshot can share the old one. Times are the trial's `time`. */
export interface FightPhase extends Threats {
  /** What makes the random draws of this future differ from those of other futures. */
  readonly reseeds: readonly Reseed[];
  /** When a threat first showed. */
  readonly signTime: number | undefined;
  /** How many attacks have ended, and when the last did. Attacks that end together count as one. */
  readonly endings: number;
  readonly endingTime: number;
  /** Whether the last wind-up has not been followed by a blow or a shot yet. */
  readonly isBlowAwaited: boolean;
}

/** How many attacks in a row are judged together. */
const ATTACKS = 2;
// These are in seconds.
/** If no threat shows for this long at the start, there is nothing to judge. */
const MAX_WAIT = 3;
/** After a calm of this length, the hero has escaped. */
const FULL_CALM = 1.5;
/** How long shots in flight are followed after the last attack has ended. The next trial follows them further. */
const SHOT_WAIT = 1;
const MAX_THREAT = 6;
const SAME_ENDING = 0.25;

const NO_SIGNS: readonly Sign[] = [];

export function threatsIn({ actors, hero, staging }: LiveGame): Threats {
  let signs: Sign[] | undefined;
  const bullets = staging?.bullets;
  let activeShots = bullets?.isAnyFlying('hostile') ? 1 : 0;
  let shots = activeShots + (bullets?.hasJustFired('hostile') ? 1 : 0);
  for (const actor of actors) {
    if (actor.team === hero.team) continue;
    if (actor.projectile) {
      shots++;
      if (actor.vx !== 0 || actor.vy !== 0 || actor.telegraph !== undefined) activeShots++;
    } else if (actor.health > 0) {
      const { id, kind, telegraph, attack } = actor;
      if (telegraph === undefined && attack === undefined) continue;
      signs ??= [];
      signs.push({ id, kind, telegraph, attack });
    }
  }
  return { signs: signs ?? NO_SIGNS, shots, activeShots };
}

export function isCalm({ signs, activeShots }: Threats): boolean {
  return signs.length === 0 && activeShots === 0;
}

/** Names an attack as `kind › attack`. */
export function pathOf({ kind, telegraph, attack }: Sign): string {
  return kind + PATH_SEPARATOR + (telegraph ?? attack);
}

export class FightTrial extends DodgeTrial<FightPhase> {
  private readonly firstY = this.game.hero.y;

  /** The trial lasts for a game time of `minTime` ticks at least. */
  constructor(
    game: LiveGame,
    rules: TrialRules,
    isBlowAwaited: boolean,
    private readonly minTime = 0,
  ) {
    const threats = threatsIn(game);
    const signTime = isCalm(threats) ? undefined : 0;
    super(game, { ...threats, reseeds: [], signTime, endings: 0, endingTime: -Infinity, isBlowAwaited }, rules);
  }

  /** The trial's first tick, in the future that these reseeds lead to. */
  startOf(reseeds: readonly Reseed[]): TrialSnapshot<FightPhase> {
    return { ...this.start, phase: { ...this.start.phase, reseeds } };
  }

  protected override beforeTick(): readonly Edit[] | undefined {
    for (const { tick, seed } of this.phase.reseeds) if (tick === this.game.tick) reseed(this.game, seed);
    return undefined;
  }

  protected afterTick(): boolean {
    const { game, rate, time } = this;
    if (game.outcome === 'won') return true;
    const threats = threatsIn(game);
    if (!isSame(threats, this.phase)) this.phase = this.phaseAfter(threats);
    // The calm is counted in game time, so that slowing time does not pass for a calm.
    this.calmTicks = isCalm(threats) ? this.calmTicks + (game.staging?.timeScale ?? 1) : 0;
    if (time < this.minTime || this.isFallingBelow(this.firstY)) return false;
    const { signTime, endings, endingTime, activeShots } = this.phase;
    if (signTime === undefined) return time >= MAX_WAIT * rate;
    if (this.calmTicks >= FULL_CALM * rate || time >= signTime + MAX_THREAT * rate) return true;
    return endings > ATTACKS || (endings === ATTACKS && (activeShots === 0 || time >= endingTime + SHOT_WAIT * rate));
  }

  private phaseAfter(threats: Threats): FightPhase {
    const { phase, time, rate } = this;
    const { signs, shots, activeShots } = threats;
    const hasEnded = (before: Sign): boolean => {
      const now = signs.find(({ id }) => id === before.id);
      if (!now) return before.attack !== undefined || shots > 0;
      return before.attack !== undefined && now.telegraph !== undefined && now.telegraph !== before.telegraph;
    };
    const isEnding = phase.signs.some(hasEnded) && time >= phase.endingTime + SAME_ENDING * rate;
    const hasBlow = shots > phase.shots || signs.some(({ telegraph }) => telegraph === undefined);
    const isWindingUp = signs.some(({ telegraph, attack }) => telegraph !== undefined && attack === undefined);
    return {
      signs,
      shots,
      activeShots,
      reseeds: phase.reseeds,
      signTime: phase.signTime ?? (isCalm(threats) && shots <= phase.shots ? undefined : time),
      endings: phase.endings + (isEnding ? 1 : 0),
      endingTime: isEnding ? time : phase.endingTime,
      isBlowAwaited: !hasBlow && (isWindingUp || phase.isBlowAwaited),
    };
  }
}

function isSame(a: Threats, b: Threats): boolean {
  if (a.shots !== b.shots || a.activeShots !== b.activeShots || a.signs.length !== b.signs.length) return false;
  return a.signs.every(
    ({ id, telegraph, attack }, i) =>
      id === b.signs[i].id && telegraph === b.signs[i].telegraph && attack === b.signs[i].attack,
  );
}
