import type { Level } from 'foekit/level';
import { Container, Text } from 'pixi.js';
import type { TileNeed } from '../art/coverage.js';
import type { Camera } from './camera.js';
import { range } from './maths.js';
import { PALETTE } from './palette.js';
import { Pen, UNITS_PER_TILE } from './pen.js';
import { drawMark } from './surfaces.js';
import { isSurface, nameAt, terrainAt } from './tiles.js';

const CHUNK = 16;
const LABEL = { fontFamily: 'system-ui, sans-serif', fontSize: 72, fill: PALETTE.bone } as const;
const PLAIN = ['empty', 'solid', 'oneWay'];

/** How tiles look from one perspective. */
export interface TileArt {
  readonly isTopDown: boolean;
  /** The terrains that have art of their own. Any other terrain is labelled with its name. */
  readonly drawnTerrains: readonly string[];
  /** Draws a picture under the tiles that spans the whole level. */
  drawFloor?(pen: Pen, level: Level): void;
  draw(pen: Pen, level: Level, column: number, row: number): void;
}

/** Says what each tile of a square needs, where a map's art is drawn beneath the tiles. */
type NeedsIn = (square: { left: number; top: number; side: number }) => (x: number, y: number) => TileNeed;

/** A level's tiles. They are drawn in chunks as they come on screen, so the level's size does not matter. */
export class TerrainLayer {
  readonly container = new Container();
  private readonly chunks = new Map<string, Container>();

  constructor(
    private readonly level: Level,
    private readonly art: TileArt,
    private readonly needsIn?: NeedsIn,
  ) {
    const floor = new Pen();
    if (!needsIn) art.drawFloor?.(floor, level);
    this.container.addChild(floor.graphics);
  }

  draw({ left, top, width, height }: Camera): void {
    const wanted = new Set<string>();
    for (let y = Math.floor((top - 1) / CHUNK); y * CHUNK < top + height + 1; y++) {
      for (let x = Math.floor((left - 1) / CHUNK); x * CHUNK < left + width + 1; x++) {
        const key = `${x} ${y}`;
        wanted.add(key);
        if (!this.chunks.has(key)) this.chunks.set(key, this.drawChunk(x * CHUNK, y * CHUNK));
      }
    }
    for (const [key, chunk] of this.chunks) {
      if (wanted.has(key)) continue;
      chunk.destroy({ children: true, context: true });
      this.chunks.delete(key);
    }
  }

  private drawChunk(left: number, top: number): Container {
    const pen = new Pen();
    const chunk = new Container();
    chunk.addChild(pen.graphics);
    const needAt = this.needsIn?.({ left, top, side: CHUNK }) ?? (() => 'plain');
    for (const y of range(CHUNK).map((row) => top + row)) {
      for (const x of range(CHUNK).map((column) => left + column)) {
        const need = needAt(x, y);
        if (need === 'marked') drawMark(pen, this.level, x, y, this.art.isTopDown);
        if (need !== 'plain') continue;
        this.art.draw(pen, this.level, x, y);
        const text = this.labelAt(x, y);
        if (!text) continue;
        const position = { x: (x + 0.5) * UNITS_PER_TILE, y: (y + 0.5) * UNITS_PER_TILE };
        chunk.addChild(new Text({ text, style: LABEL, position, anchor: 0.5, scale: 0.25, alpha: 0.8 }));
      }
    }
    return this.container.addChild(chunk);
  }

  /** The label for a tile. A patch of terrain that has no art is labelled on its top left tile. */
  private labelAt(x: number, y: number): string | undefined {
    const name = nameAt(this.level, x, y);
    if (PLAIN.includes(name) || this.art.drawnTerrains.includes(name) || isSurface(terrainAt(this.level, x, y)))
      return undefined;
    const before = [
      [x - 1, y],
      [x - 1, y - 1],
      [x, y - 1],
      [x + 1, y - 1],
    ];
    return before.some(([column, row]) => nameAt(this.level, column, row) === name) ? undefined : name;
  }
}
