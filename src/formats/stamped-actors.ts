// Finds the heroes and enemies that a map has as tiles in a tile layer, and makes objects of them.

import { hasEnemyWord, isEnemyName, isHeroName } from '../level/internal.js';
import type { TileClassifier } from './conventions.js';
import type { Draft, DraftLayer, DraftObject, Patch, TileFacts } from './draft.js';
import type { Budget } from './limits.js';
import { aliasesFrom } from './spawns.js';

/** A layer without its actors' tiles, and an object for each of those. */
export interface LiftedLayer {
  readonly layer: DraftLayer;
  readonly objects: readonly DraftObject[];
}

function isActorName(name: string): boolean {
  return isEnemyName(name) || isHeroName(name);
}

function isActorTile({ type, properties }: TileFacts): boolean {
  return isHeroName(type) || hasEnemyWord(type) || aliasesFrom(properties).some(isActorName);
}

/**
 * A tile is an actor if its class or a property says so, or if its layer is named for enemies or for the hero. A tile that
 * the map or the user has marked as ground is not, unless its class says only that it is an enemy or the hero.
 */
export function liftStampedActors({ layers, tiles }: Draft, classifier: TileClassifier, budget: Budget): LiftedLayer[] {
  const hasActorTiles = tiles.some(isActorTile);
  return layers.map((layer) => {
    const isActorLayer = [layer.name, ...layer.labels].some(isActorName);
    if (!isActorLayer && !hasActorTiles) return { layer, objects: [] };
    const judge = (id: number): boolean => {
      const tile = layer.tileOf(id);
      budget.spend('different tiles', 1, layer.place);
      budget.spend('properties and points', Object.keys(tile.properties).length, layer.place);
      if (!isActorLayer && !isActorTile(tile)) return false;
      const own = classifier.labels.ofTile(tile, layer);
      if (classifier.ruleFor([...own.names, String(id)])) return false;
      if (isActorName(tile.type)) return true;
      // An enemy's tile often has a collision shape, which is its hitbox and does not make it a wall.
      const { kind, isPresumed } = classifier.classifyByNames(layer, { ...tile, shape: 'none' }, id);
      return isPresumed === true || (kind !== 'solid' && kind !== 'oneWay');
    };
    const verdicts = new Map<number, boolean>();
    const isActor = (id: number): boolean => {
      if (!verdicts.has(id)) verdicts.set(id, judge(id));
      return verdicts.get(id) as boolean;
    };
    return lift(layer, isActor, budget);
  });
}

function lift(layer: DraftLayer, isActor: (id: number) => boolean, budget: Budget): LiftedLayer {
  const { cell, offset, place } = layer;
  const objects: DraftObject[] = [];
  for (const { width, height } of layer.patches) budget.spend('unpacked tiles', width * height, place);
  const patches = layer.patches.map((patch): Patch => {
    const ids = patch.unpack();
    let rest: Uint32Array | undefined;
    for (let i = 0; i < ids.length; i++) {
      if (ids[i] === 0 || !isActor(ids[i])) continue;
      const { type, properties } = layer.tileOf(ids[i]);
      budget.spend('objects', 1, place);
      budget.spend('properties and points', Object.keys(properties).length, place);
      const [column, row] = [patch.x + (i % patch.width), patch.y + Math.floor(i / patch.width)];
      objects.push({
        ...{ type, name: '', properties, layer, form: 'marker', aliases: [`tile ${ids[i]}`] },
        where: `the tile at column ${column}, row ${row}`,
        ...{ x: offset.x + column * cell.width, y: offset.y + row * cell.height, ...cell },
      });
      rest ??= Uint32Array.from(ids);
      rest[i] = 0;
    }
    return rest ? { ...patch, unpack: () => rest } : patch;
  });
  return { layer: objects.length > 0 ? { ...layer, patches } : layer, objects };
}
