import { type Effect, type GameTraceEntry, type LiveGame, OTHER } from '../../game/internal.js';
import { sumOf } from './statistics.js';
import { type Counts, count } from './sums.js';

/** The cause of a death below the level. Any other that is no attack, such as a scene's rule, is `OTHER`. */
export const FALL = '(fall)';

/** Finds what each creature of one fight died of. Causes are counted by their names as JSON, as a tally has them. */
export class Coroner {
  readonly kills: Counts = {};
  private herosEnd = OTHER;
  private readonly lastBlows = new Map<number, string>();

  /** The team of each actor that has been seen, as a game may drop an actor from its list on the tick that it dies. */
  private readonly teams = new Map<number, string>();

  constructor(private readonly game: LiveGame) {
    if (!game.definition.catalog) for (const { id, team } of game.actors) this.teams.set(id, team);
  }

  note(entry: GameTraceEntry): void {
    if (entry.event === 'spawn' && !this.game.definition.catalog) {
      const actor = this.game.actor(entry.actor);
      if (actor && !actor.projectile) this.teams.set(actor.id, actor.team);
    }
    if (entry.event === 'hit' && entry.health === 0) this.lastBlows.set(entry.actor, entry.name);
  }

  /** Takes each tick's effects. */
  examine(effects: readonly Effect[]): void {
    const { game, lastBlows } = this;
    for (const { type, actor, name, y } of effects) {
      if (type !== 'death') continue;
      const hasFallen = game.perspective === 'side' && y > (game.level?.height ?? Infinity);
      const blow = lastBlows.get(actor) ?? OTHER;
      const cause = blow === OTHER && hasFallen ? FALL : blow;
      lastBlows.delete(actor);
      const team = game.actor(actor)?.team ?? this.teams.get(actor) ?? game.definition.catalog?.teamOf(name) ?? 'foe';
      if (actor === game.hero.id) this.herosEnd = cause;
      else if (team === 'foe') count(this.kills, JSON.stringify(cause));
    }
  }

  /** What the fight was lost to, if it was. */
  losses(): Counts {
    const { outcome, hero } = this.game;
    return outcome === 'lost' ? { [JSON.stringify(hero.health === 0 ? this.herosEnd : OTHER)]: 1 } : {};
  }
}

/** What the creatures of the team `foe` have left, together. */
export function foeHealth({ actors }: LiveGame): number {
  return sumOf(actors.filter(({ team, projectile }) => team === 'foe' && !projectile).map(({ health }) => health));
}

/** The share of their health that the bosses have left, if there are any. */
export function bossShare({ actors }: LiveGame): number | undefined {
  const bosses = actors.filter(({ boss }) => boss);
  const full = sumOf(bosses.map(({ maxHealth }) => maxHealth));
  return full > 0 ? sumOf(bosses.map(({ health }) => health)) / full : undefined;
}
