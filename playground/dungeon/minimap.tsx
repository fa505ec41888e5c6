// The dungeon's minimap, and the record of which tiles the player has seen.
import { castRay, type Level, type Point, tileAt } from 'foekit/level';
import type { View } from 'foekit/world';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { isShownWhole } from '../draw/camera.js';
import { isDungeon } from '../draw/top-down-tiles.js';

const SIGHT_RADIUS = 11;

/**
 * Only a dungeon that is larger than the screen gets a map. In a smaller level the minimap would just cover the view.
 */
export function exploredMapFor(level: Level, explored?: string): ExploredMap | undefined {
  return isDungeon(level) && !isShownWhole(level) ? new ExploredMap(level, explored) : undefined;
}

/** Which floor tiles of a level the player has seen. */
export class ExploredMap {
  readonly seen: Uint8Array;
  /** A counter that rises whenever another tile is revealed. */
  revision = 0;
  private lastTile = -1;

  constructor(
    readonly level: Level,
    explored = '',
  ) {
    this.seen = Uint8Array.from(level.tiles, (_, i) => Number(explored[i] === '1'));
  }

  get explored(): string {
    return this.seen.join('');
  }

  /**
   * Reveals the tiles in sight of a point. It looks from the middle of the point's tile, so that opening a saved game
   * reveals nothing new.
   */
  revealFrom(place: Point): void {
    const { level, seen } = this;
    const [column, row] = [Math.floor(place.x), Math.floor(place.y)];
    if (row * level.width + column === this.lastTile) return;
    this.lastTile = row * level.width + column;
    const eye = { x: column + 0.5, y: row + 0.5 };
    for (let y = Math.max(row - SIGHT_RADIUS, 0); y <= row + SIGHT_RADIUS && y < level.height; y++) {
      for (let x = column - SIGHT_RADIUS; x <= column + SIGHT_RADIUS; x++) {
        if (tileAt(level, x, y) === 'solid' || seen[y * level.width + x]) continue;
        if (castRay(level, eye, { x: x + 0.5, y: y + 0.5 }) < 1) continue;
        seen[y * level.width + x] = 1;
        this.revision++;
      }
    }
  }
}

/** Makes one SVG path for each terrain, from all of that terrain's seen tiles. */
function outlinesOf({ level, seen }: ExploredMap): [terrain: string, path: string][] {
  const paths = new Map<string, string>();
  seen.forEach((isSeen, i) => {
    if (!isSeen) return;
    const [x, y] = [i % level.width, Math.floor(i / level.width)];
    const tile = tileAt(level, x, y);
    const terrain = tile === 'empty' || tile === 'oneWay' ? 'sun' : tile;
    const square = terrain === 'stairs' ? `M${x - 1} ${y - 1}h3v3h-3z` : `M${x} ${y}h1v1h-1z`;
    paths.set(terrain, (paths.get(terrain) ?? '') + square);
  });
  return [...paths].sort(([a], [b]) => Number(a === 'stairs') - Number(b === 'stairs'));
}

interface MinimapProps {
  readonly exploredMap: ExploredMap;
  readonly view: View;
}

export function Minimap({ exploredMap, view }: MinimapProps): JSX.Element {
  const { width, height } = exploredMap.level;
  const outlines = useMemo(() => outlinesOf(exploredMap), [exploredMap, exploredMap.revision]);
  const [hero, ...others] = view.actors;
  const foes = others.filter(
    ({ role, team, health, x, y }) =>
      role !== 'projectile' && team === 'foe' && health > 0 && exploredMap.seen[Math.floor(y) * width + Math.floor(x)],
  );
  const dot = Math.max(width, height) / 60;
  return (
    <svg class="minimap" role="img" aria-label="Minimap" viewBox={`-2 -2 ${width + 4} ${height + 4}`}>
      {outlines.map(([terrain, path]) => (
        <path key={terrain} data-terrain={terrain} d={path} />
      ))}
      {foes.map(({ id, x, y }) => (
        <circle key={id} class="foe" cx={x} cy={y} r={dot * 0.8} />
      ))}
      <circle class="hero" cx={hero.x} cy={hero.y} r={dot * 1.2} />
    </svg>
  );
}
