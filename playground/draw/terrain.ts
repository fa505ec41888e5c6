import type { Level } from 'foekit/level';
import { Container } from 'pixi.js';
import type { Camera } from './camera.js';
import { range } from './maths.js';
import { Pen } from './pen.js';

const CHUNK = 16;

/** A level's tiles. They are drawn in chunks as they come on screen, so the level's size does not matter. */
export class Terrain {
  readonly container = new Container();
  private readonly chunks = new Map<string, Pen>();

  constructor(
    private readonly level: Level,
    private readonly drawTile: (pen: Pen, level: Level, column: number, row: number) => void,
  ) {}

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

  private drawChunk(left: number, top: number): Pen {
    const pen = new Pen();
    for (const row of range(CHUNK))
      for (const column of range(CHUNK)) this.drawTile(pen, this.level, left + column, top + row);
    this.container.addChild(pen.graphics);
    return pen;
  }
}
