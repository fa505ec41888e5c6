import { type Level, Tile, tileAt } from 'foekit/level';
import { Container } from 'pixi.js';
import type { Camera } from './camera.js';
import { noise, range } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import { Pen } from './pen.js';

const CHUNK = 16;

/** A level's tiles. They are drawn in chunks as they come on screen, so the level's size does not matter. */
export class Terrain {
  readonly container = new Container();
  private readonly chunks = new Map<string, Pen>();

  constructor(private readonly level: Level) {}

  draw({ left, top, width, height }: Camera): void {
    const wanted = new Set<string>();
    for (let y = Math.floor((top - 1) / CHUNK); y * CHUNK < top + height + 1; y++) {
      for (let x = Math.floor((left - 1) / CHUNK); x * CHUNK < left + width + 1; x++) {
        const key = `${x} ${y}`;
        wanted.add(key);
        if (!this.chunks.has(key)) this.chunks.set(key, this.drawChunk(x * CHUNK, y * CHUNK));
      }
    }
    for (const [key, pen] of this.chunks) {
      if (wanted.has(key)) continue;
      pen.graphics.destroy();
      this.chunks.delete(key);
    }
  }

  /** The bottom row is drawn on downward, so that a shake shows no gap. */
  private tile(column: number, row: number): Tile {
    return tileAt(this.level, column, Math.min(row, this.level.height - 1));
  }

  private drawChunk(left: number, top: number): Pen {
    const pen = new Pen();
    for (const row of range(CHUNK).map((i) => top + i)) {
      for (const column of range(CHUNK).map((i) => left + i)) {
        const tile = this.tile(column, row);
        if (tile === Tile.solid) this.drawStone(pen, column, row);
        else if (tile === Tile.oneWay) this.drawPlank(pen, column, row);
      }
    }
    this.container.addChild(pen.graphics);
    return pen;
  }

  private drawStone(pen: Pen, x: number, y: number): void {
    const isOpen = (dx: number, dy: number): boolean => this.tile(x + dx, y + dy) !== Tile.solid;
    const isNearAir = (reach: number): boolean =>
      [-reach, 0, reach].some((dx) => [-reach, 0, reach].some((dy) => isOpen(dx, dy)));
    const depth = isNearAir(1) ? 0 : isNearAir(2) ? 0.5 : 0.8;
    pen.box(x, y, 1, 1, PALETTE.stoneDeep);
    // Two courses of bricks, the lower one offset by half.
    for (const [left, top, width, seed] of [
      [0.03, 0.03, 0.94, x],
      [0, 0.53, 0.47, x + 0.5],
      [0.53, 0.53, 0.47, x + 1.5],
    ]) {
      pen.box(
        x + left,
        y + top,
        width,
        0.44,
        blend(blend(PALETTE.stone, PALETTE.haze, noise(seed, y) * 0.22), PALETTE.stoneDeep, depth),
      );
    }
    const side = shaded(PALETTE.edge, 0.45);
    if (isOpen(-1, 0)) pen.box(x, y, 0.08, 1, side);
    if (isOpen(1, 0)) pen.box(x + 0.92, y, 0.08, 1, side);
    if (isOpen(0, 1)) pen.box(x, y + 0.92, 1, 0.08, side);
    if (!isOpen(0, -1)) return;
    pen.box(x, y, 1, 0.2, side).box(x, y, 1, 0.08, PALETTE.edge);
    if (noise(x, y + 0.3) > 0.45) return;
    const root = x + 0.15 + noise(y, x) * 0.4;
    pen.box(root - 0.12, y, 0.56, 0.14, PALETTE.moss, 1, 0.06);
    for (const i of range(3)) {
      const blade = root + i * 0.12;
      pen.shape(
        [
          [blade, y],
          [blade + (i - 0.6) * 0.1, y - 0.14 - noise(x, i) * 0.22],
          [blade + 0.09, y],
        ],
        PALETTE.moss,
      );
    }
  }

  private drawPlank(pen: Pen, x: number, y: number): void {
    const wood = shaded(PALETTE.edge, 0.45);
    pen
      .box(x, y, 1, 0.26, wood)
      .box(x, y, 1, 0.08, PALETTE.edge)
      .box(x + 0.97, y + 0.08, 0.03, 0.18, PALETTE.stoneDeep);
    const isEnd = [-1, 1].some((dx) => this.tile(x + dx, y) !== Tile.oneWay);
    if (isEnd)
      pen.shape(
        [
          [x + 0.25, y + 0.26],
          [x + 0.75, y + 0.26],
          [x + 0.5, y + 0.62],
        ],
        shaded(wood, 0.25),
      );
  }
}
