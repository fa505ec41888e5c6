import {
  type Effect,
  type GameTraceEntry,
  type LiveGame,
  type LiveGameActor,
  UNKNOWN_CAUSE,
} from '../../game/internal.js';
import { sumOf } from './statistics.js';
import { type Counts, addCount } from './sums.js';

/** The cause of a death below the level. Any other that is no attack, such as a scene's rule, is `OTHER`. */
export const FALL = '(fall)';

/** Finds what each creature of one fight died of. Causes are counted by their names as JSON, as a tally has them. */
export class DeathTracker {
  readonly kills: Counts = {};
  private heroDeathCause = UNKNOWN_CAUSE;
  private readonly killingHits = new Map<number, string>();
  /** In a game of the user's own: each creature as it was last seen, as the game may drop one from its list at any time. */
  private readonly lastSeen = new Map<number, LiveGameActor>();

  constructor(private readonly game: LiveGame) {
    this.rememberCreatures();
  }

  /** The creatures that count towards the fight's last figures. */
  get creatures(): readonly LiveGameActor[] {
    const { definition, actors } = this.game;
    return definition.catalog ? actors : [...this.lastSeen.values()];
  }

  onTrace(entry: GameTraceEntry): void {
    if (entry.event === 'hit' && entry.health === 0) this.killingHits.set(entry.actor, entry.name);
  }

  /** Takes each tick's effects. */
  afterTick(effects: readonly Effect[]): void {
    const { game, killingHits } = this;
    this.rememberCreatures();
    for (const { type, actor, name, y } of effects) {
      if (type !== 'death') continue;
      const hasFallen = game.perspective === 'side' && y > (game.level?.height ?? Infinity);
      const hit = killingHits.get(actor) ?? UNKNOWN_CAUSE;
      const cause = hit === UNKNOWN_CAUSE && hasFallen ? FALL : hit;
      killingHits.delete(actor);
      const seen = this.lastSeen.get(actor);
      if (seen) this.lastSeen.set(actor, { ...seen, health: 0 });
      const team = (seen ?? game.actor(actor))?.team ?? game.definition.catalog?.teamOf(name) ?? 'foe';
      if (actor === game.hero.id) this.heroDeathCause = cause;
      else if (team === 'foe') addCount(this.kills, JSON.stringify(cause));
    }
  }

  /** What the fight was lost to, if it was. */
  losses(): Counts {
    const { outcome, hero } = this.game;
    return outcome === 'lost' ? { [JSON.stringify(hero.health === 0 ? this.heroDeathCause : UNKNOWN_CAUSE)]: 1 } : {};
  }

  private rememberCreatures(): void {
    const { definition, actors } = this.game;
    if (!definition.catalog) for (const actor of actors) if (!actor.projectile) this.lastSeen.set(actor.id, actor);
  }
}

/** What the creatures of the team `foe` have left, together. */
export function foeHealth(actors: readonly LiveGameActor[]): number {
  return sumOf(actors.filter(({ team, projectile }) => team === 'foe' && !projectile).map(({ health }) => health));
}

/** The share of their health that the bosses have left, if there are any. */
export function bossShare(actors: readonly LiveGameActor[]): number | undefined {
  const bosses = actors.filter(({ boss }) => boss);
  const full = sumOf(bosses.map(({ maxHealth }) => maxHealth));
  return full > 0 ? sumOf(bosses.map(({ health }) => health)) / full : undefined;
}
