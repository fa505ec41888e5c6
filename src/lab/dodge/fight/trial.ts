// A trial of the real fight, in which nothing is muted or parked. It lasts for about two attacks.
import type { Edit, LiveGame } from '../../../game/internal.js';
import { reseed } from '../../draws.js';
import { tellOf, wholeOf } from '../../game-queries.js';
import { PATH_SEPARATOR } from '../../text.js';
import { DodgeTrial, type TrialRules, type TrialSnapshot } from '../trial.js';

/** What one enemy shows of an attack. An enemy with parts can show several attacks at once. */
export interface Sign {
  readonly id: number;
  /** The actor that shows it, which is the enemy itself or one of its parts. */
  readonly actorId: number;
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
      if (actor.vx !== 0 || actor.vy !== 0 || tellOf(actor) !== undefined) activeShots++;
    } else if (actor.health > 0) {
      const [telegraph, { attack }] = [tellOf(actor), actor];
      if (telegraph === undefined && attack === undefined) continue;
      const { id, kind } = wholeOf(actor);
      signs ??= [];
      addSign(signs, { id, actorId: actor.id, kind, telegraph, attack });
    }
  }
  return { signs: signs ?? NO_SIGNS, shots, activeShots };
}

/** What an owner and its parts show under one name is one sign. */
function addSign(signs: Sign[], sign: Sign): void {
  const i = sign.actorId === sign.id ? -1 : signs.findIndex((other) => hasSameAttacker(other, sign));
  if (i < 0) signs.push(sign);
  else signs[i] = { ...sign, telegraph: sign.telegraph ?? signs[i].telegraph, attack: sign.attack ?? signs[i].attack };
}

/** Whether two signs are those of one actor, or of an enemy and its parts that make one attack together. */
export function hasSameAttacker(a: Sign, b: Sign): boolean {
  return a.actorId === b.actorId || (a.id === b.id && (a.telegraph ?? a.attack) === (b.telegraph ?? b.attack));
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
      const now = signs.find((sign) => hasSameAttacker(sign, before));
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
    ({ actorId, telegraph, attack }, i) =>
      actorId === b.signs[i].actorId && telegraph === b.signs[i].telegraph && attack === b.signs[i].attack,
  );
}
