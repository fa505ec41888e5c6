import type { Level, Point } from 'foekit/level';
import { type DistanceField, distanceField } from 'foekit/nav';
import type { Actor } from 'foekit/world';

interface Scent {
  readonly field: DistanceField;
  /** The tile that it leads to. */
  column: number;
  row: number;
}

/** A field follows from the level and the hero's tile alone, so it is in no save, and a rewind cannot leave it stale. */
const scents = new WeakMap<Level, Scent>();

/** The next point on the way to the hero, from one search that all chasers share. */
export function wayToHero(body: Actor): Point {
  const { hero, level } = body.world;
  let scent = scents.get(level);
  if (!scent) {
    scent = { field: distanceField(level, [], { width: 0.5 }), column: Number.NaN, row: Number.NaN };
    scents.set(level, scent);
  }
  if (scent.column !== Math.floor(hero.x) || scent.row !== Math.floor(hero.y)) {
    scent.column = Math.floor(hero.x);
    scent.row = Math.floor(hero.y);
    scent.field.aim([hero]);
  }
  return scent.field.nextFrom(body) ?? hero;
}
