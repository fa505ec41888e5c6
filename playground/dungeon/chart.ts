import { castRay, type Level, type Point, tileAt } from 'foekit/level';
import { isShownWhole } from '../draw/camera.js';

const SIGHT = 11;

export function isDungeon({ terrains }: Level): boolean {
  return terrains?.some(({ name }) => name === 'stairs') ?? false;
}

/** A level that is on screen whole has none, as its minimap would only cover it. */
export function chartFor(level: Level, explored?: string): Chart | undefined {
  return isDungeon(level) && !isShownWhole(level) ? new Chart(level, explored) : undefined;
}

/** Which floor tiles of a level the player has seen. */
export class Chart {
  readonly seen: Uint8Array;
  /** It counts up whenever more is seen. */
  revision = 0;
  private lookedFrom = -1;

  constructor(
    readonly level: Level,
    explored = '',
  ) {
    this.seen = Uint8Array.from(level.tiles, (_, i) => Number(explored[i] === '1'));
  }

  get explored(): string {
    return this.seen.join('');
  }

  /** It looks from the middle of the tile, so that a saved game shows no more when it is opened than it did. */
  lookFrom(place: Point): void {
    const { level, seen } = this;
    const [column, row] = [Math.floor(place.x), Math.floor(place.y)];
    if (row * level.width + column === this.lookedFrom) return;
    this.lookedFrom = row * level.width + column;
    const eye = { x: column + 0.5, y: row + 0.5 };
    for (let y = Math.max(row - SIGHT, 0); y <= row + SIGHT && y < level.height; y++) {
      for (let x = column - SIGHT; x <= column + SIGHT; x++) {
        if (tileAt(level, x, y) === 'solid' || seen[y * level.width + x]) continue;
        if (castRay(level, eye, { x: x + 0.5, y: y + 0.5 }) < 1) continue;
        seen[y * level.width + x] = 1;
        this.revision++;
      }
    }
  }
}
