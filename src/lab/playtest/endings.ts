import {
  type Effect,
  type GameTraceEntry,
  type LiveGame,
  type LiveGameActor,
  UNKNOWN_CAUSE,
} from '../../game/internal.js';
import { sumOf } from './statistics.js';
import { type Counts, count } from './sums.js';

/** The cause of a death below the level. Any other that is no attack, such as a scene's rule, is `OTHER`. */
export const FALL = '(fall)';

/** Finds what each creature of one fight died of. Causes are counted by their names as JSON, as a tally has them. */
export class Coroner {
  readonly kills: Counts = {};
  private herosEnd = UNKNOWN_CAUSE;
  private readonly lastBlows = new Map<number, string>();
  /** In a game of the user's own: each creature as it was last seen, as the game may drop one from its list at any time. */
  private readonly lastSeen = new Map<number, LiveGameActor>();

  constructor(private readonly game: LiveGame) {
    this.look();
  }

  /** The creatures that count towards the fight's last figures. */
  get creatures(): readonly LiveGameActor[] {
    const { definition, actors } = this.game;
    return definition.catalog ? actors : [...this.lastSeen.values()];
  }

  note(entry: GameTraceEntry): void {
    if (entry.event === 'hit' && entry.health === 0) this.lastBlows.set(entry.actor, entry.name);
  }

  /** Takes each tick's effects. */
  examine(effects: readonly Effect[]): void {
    const { game, lastBlows } = this;
    this.look();
    for (const { type, actor, name, y } of effects) {
      if (type !== 'death') continue;
      const hasFallen = game.perspective === 'side' && y > (game.level?.height ?? Infinity);
      const blow = lastBlows.get(actor) ?? UNKNOWN_CAUSE;
      const cause = blow === UNKNOWN_CAUSE && hasFallen ? FALL : blow;
      lastBlows.delete(actor);
      const seen = this.lastSeen.get(actor);
      if (seen) this.lastSeen.set(actor, { ...seen, health: 0 });
      const team = (seen ?? game.actor(actor))?.team ?? game.definition.catalog?.teamOf(name) ?? 'foe';
      if (actor === game.hero.id) this.herosEnd = cause;
      else if (team === 'foe') count(this.kills, JSON.stringify(cause));
    }
  }

  /** What the fight was lost to, if it was. */
  losses(): Counts {
    const { outcome, hero } = this.game;
    return outcome === 'lost' ? { [JSON.stringify(hero.health === 0 ? this.herosEnd : UNKNOWN_CAUSE)]: 1 } : {};
  }

  private look(): void {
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
