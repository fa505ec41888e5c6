// Tells the tools which slopes, ladders, hazards and moving platforms a fight has, and which hits come from them.
import { type LiveGame, UNKNOWN_CAUSE } from '../game/internal.js';
import type { Level } from '../level/index.js';
import { CRUSH_ATTACK, FIRST_TERRAIN, hasHazards, hazardTouching, type Terrain } from '../level/internal.js';

const terrainsByTiles = new WeakMap<Uint8Array, { revision: number | undefined; used: readonly Terrain[] }>();

/** The terrains that some tile has. A scene can declare others, which its present level does not use. */
function terrainsIn({ tiles, revision, terrains = [] }: Level): readonly Terrain[] {
  let known = terrainsByTiles.get(tiles);
  if (!known || known.revision !== revision) {
    known = { revision, used: terrains.filter((_, i) => tiles.includes(FIRST_TERRAIN + i)) };
    terrainsByTiles.set(tiles, known);
  }
  return known.used;
}

type Setting = Pick<LiveGame, 'level' | 'perspective'>;

/** Whether a fight is in a side view, and its level has any slope, ladder, hazard or moving platform. */
export function hasSurfaces({ level, perspective }: Setting): boolean {
  if (!level || perspective !== 'side') return false;
  return !!level.platforms?.length || terrainsIn(level).some(({ shape, ladder, damage }) => shape || ladder || damage);
}

export function hasLadder({ level, perspective }: Setting): boolean {
  return !!level && perspective === 'side' && terrainsIn(level).some(({ ladder }) => ladder);
}

/** Whether the hero is where a hazard hurts him, or will once he can be hurt again. */
export function isInHazard({ level, hero, perspective }: LiveGame): boolean {
  if (!level || !hasHazards(level)) return false;
  const { x, width, team } = hero;
  const height = perspective === 'side' ? hero.height : (hero.depth ?? hero.height);
  return (
    hazardTouching(level, { x, y: hero.y + (perspective === 'side' ? 0 : height / 2), width, height }, team) !==
    undefined
  );
}

/**
 * Whether a hit that the hero has just taken was dealt by a hazard or by a platform that crushes. A user's game need not
 * name its hits, so there any hit without a cause counts while he is in a hazard.
 */
export function isLevelHit(game: LiveGame, { name, attacker = 0 }: { name: string; attacker?: number }): boolean {
  const { level } = game;
  if (attacker !== 0) return false;
  if (name === UNKNOWN_CAUSE && !game.staging) return isInHazard(game);
  if (name === CRUSH_ATTACK && level?.platforms?.some(({ solid }) => solid)) return true;
  return level?.terrains?.some((terrain) => terrain.damage && terrain.name === name) ?? false;
}
