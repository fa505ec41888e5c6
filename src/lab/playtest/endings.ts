import type { Effect, WorldTraceEntry } from '../../world/index.js';
import type { Simulation } from '../../world/internal.js';
import { sumOf } from './statistics.js';
import { type Counts, count } from './sums.js';

/** The causes that are no attack. The second is a scene's rule, or a hook that sets health. */
export const FALL = '(fall)';
const OTHER = '(other)';

/** Finds what each creature of one fight died of. Causes are counted by their names as JSON, as a tally has them. */
export class Coroner {
  readonly kills: Counts = {};
  private herosEnd = OTHER;
  private readonly lastBlows = new Map<number, string>();

  constructor(private readonly world: Simulation) {}

  note(entry: WorldTraceEntry): void {
    if (entry.event === 'hit' && entry.health === 0) this.lastBlows.set(entry.actor, entry.name);
  }

  /** Takes each tick's effects. */
  examine(effects: readonly Effect[]): void {
    const { world, lastBlows } = this;
    for (const { type, actor, name, y } of effects) {
      if (type !== 'death') continue;
      const cause = lastBlows.get(actor) ?? (!world.isTopDown && y > world.level.height ? FALL : OTHER);
      lastBlows.delete(actor);
      const team = world.actor(actor)?.team ?? world.scene.kindsByName.get(name)?.team ?? 'foe';
      if (actor === world.hero.id) this.herosEnd = cause;
      else if (team === 'foe') count(this.kills, JSON.stringify(cause));
    }
  }

  /** What the fight was lost to, if it was. */
  losses(): Counts {
    const { outcome, hero } = this.world;
    return outcome === 'lost' ? { [JSON.stringify(hero.life === 0 ? this.herosEnd : OTHER)]: 1 } : {};
  }
}

/** What the creatures of the team `foe` have left, together. */
export function foeHealth({ actors }: Simulation): number {
  return sumOf(actors.filter(({ team, spec }) => team === 'foe' && !spec.isProjectile).map(({ life }) => life));
}

/** The share of their health that the bosses have left, if there are any. */
export function bossShare({ actors }: Simulation): number | undefined {
  const bosses = actors.filter(({ spec }) => spec.boss);
  const full = sumOf(bosses.map(({ maxHealth }) => maxHealth));
  return full > 0 ? sumOf(bosses.map(({ life }) => life)) / full : undefined;
}
