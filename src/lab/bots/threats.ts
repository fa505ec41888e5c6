// Finds the attack that is about to hit the hero in a lookahead, and tries ways to escape it.
import type { Snapshot } from '../../core/index.js';
import { type Coroutine, type Input, type LiveGame, type LiveGameActor, UNKNOWN_CAUSE } from '../../game/internal.js';
import { stepSpeculatively } from '../abilities.js';
import { expectedHealth, scaledTicks } from '../game-queries.js';
import { NO_INPUT } from '../moves.js';

// These are in ticks at 60 a second.
/** How far a bot looks ahead while it can see a sign of an attack. */
const MAX_WARNING_TICKS = 150;
/** A trial goes on for at least `min` ticks after the hit that it avoids, and at most `max`. */
const TICKS_AFTER_IMPACT = { min: 6, max: 100 };
const SNAPSHOT_EVERY = 12;

/** The names of the enemies' wind-ups and attacks, of the shots that are coming nearer to the hero, and of the bullets in flight. */
export function signsOfDanger({ actors, hero, staging }: LiveGame): string[] {
  const ofActors = actors.flatMap((actor) => signOf(actor, hero) ?? []);
  return [...new Set([...ofActors, ...(staging?.bullets?.hostileAttacks() ?? [])])];
}

function signOf(actor: LiveGameActor, hero: LiveGameActor): string | undefined {
  if (actor.team === hero.team) return undefined;
  if (!actor.projectile) return actor.health > 0 ? (actor.telegraph ?? actor.attack) : undefined;
  return (hero.x - actor.x) * actor.vx + (hero.y - actor.y) * actor.vy > 0 ? actor.kind : undefined;
}

function showsDanger({ actors, hero, staging }: LiveGame): boolean {
  return actors.some((actor) => signOf(actor, hero) !== undefined) || staging?.bullets?.isAnyFlying('hostile') === true;
}

/** The ids of the enemies that are winding up. */
function windingUp({ actors, hero }: LiveGame): number[] {
  return actors.filter((actor) => actor.team !== hero.team && actor.telegraph !== undefined).map(({ id }) => id);
}

/**
 * Plays on from `now` with nothing pressed, and returns the attack that then hurts the hero, if any does. It looks
 * `leastTicks` ahead, and further for as long as there is a sign of danger.
 */
export function findThreat(game: LiveGame, now: Snapshot, leastTicks: number): Threat | undefined {
  const most = scaledTicks(game, MAX_WARNING_TICKS);
  for (let ticks = 0; ticks < most && !game.outcome && (ticks < leastTicks || showsDanger(game)); ticks++) {
    const health = expectedHealth(game);
    const effects = stepSpeculatively(game, NO_INPUT);
    if (expectedHealth(game) >= health && game.outcome !== 'lost') continue;
    const hit = effects.find(({ type, actor }) => type === 'hit' && actor === game.hero.id);
    return new Threat(game, hit?.name ?? UNKNOWN_CAUSE, ticks, health - expectedHealth(game), now);
  }
  return undefined;
}

/** How an attempt to escape went. */
export interface Trial {
  readonly hasEscaped: boolean;
  /** The tick at which the hero was hurt, or at which the danger was over. */
  readonly endsAt: number;
}

/** An attack that will hurt the hero if he presses nothing. Ticks count from the moment at which it was found. */
export class Threat {
  /** How many ticks the trials have played. */
  ticksPlayed = 0;
  private readonly snapshotEvery: number;

  /** Snapshots of the hero waiting, so that a trial need not play the wait again. */
  private readonly waiting: Snapshot[];

  constructor(
    private readonly game: LiveGame,
    readonly attack: string,
    /** The tick on which the hero is hurt. */
    readonly impact: number,
    readonly damage: number,
    now: Snapshot,
  ) {
    this.waiting = [now];
    this.snapshotEvery = scaledTicks(game, SNAPSHOT_EVERY);
  }

  /** Waits until the tick `start`, plays some inputs, and then presses nothing. The game is left at the trial's end. */
  *trial(start: number, inputs: readonly Input[]): Coroutine<Trial> {
    const { game, impact, waiting, snapshotEvery } = this;
    const [least, most] = [TICKS_AFTER_IMPACT.min, TICKS_AFTER_IMPACT.max].map((ticks) => scaledTicks(game, ticks));
    const saved = Math.min(Math.floor(start / snapshotEvery), waiting.length - 1);
    yield game.rewind(waiting[saved]);
    // Slowing time only puts a hit off, so the trial's length is measured in game time.
    const usualSpeed = game.staging?.timeScale || 1;
    let time = saved * snapshotEvery;
    let wasWindingUp: number[] | undefined;
    for (let tick = time; ; tick++) {
      if (tick <= start && tick === waiting.length * snapshotEvery) waiting.push(game.snapshot());
      const health = expectedHealth(game);
      stepSpeculatively(game, inputs[tick - start] ?? NO_INPUT);
      this.ticksPlayed++;
      time += Math.max((game.staging?.timeScale ?? 1) / usualSpeed, 0.1);
      if (expectedHealth(game) < health || game.outcome === 'lost') return { hasEscaped: false, endsAt: tick };
      if (time <= impact) continue;
      // A new wind-up is a new threat, which the bot answers when it sees it.
      const [before, now] = [wasWindingUp, windingUp(game)];
      const isOver = time >= impact + most || (time >= impact + least && !showsDanger(game));
      if (isOver || game.outcome || (before && now.some((id) => !before.includes(id))))
        return { hasEscaped: true, endsAt: tick };
      wasWindingUp = now;
    }
  }
}
