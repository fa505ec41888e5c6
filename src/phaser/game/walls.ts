// Finds the walls of a Phaser game, so that bots can plan their way round them.
import type Phaser from 'phaser';
import type { ActorReport } from '../../game/index.js';
import { MAX_LEVEL_SIDE } from '../../level/internal.js';
import type { PhaserModule } from './host.js';
import { copyTiles } from './tile-copies.js';

type TileLayer = Phaser.Tilemaps.TilemapLayer;
type ArcadeBody = Phaser.Physics.Arcade.Body;
type StaticBody = Phaser.Physics.Arcade.StaticBody;

const MAX_TILES = 1_000_000;

/** Bots ask for the walls very often, so the game is scanned for walls only once in this many ticks. */
const TICKS_BETWEEN_SCANS = 30;

export class WallFinder {
  /** The walls at the last scan, as rows of `#`, `=` and `.`. This is part of the game's state. */
  readonly found: { rows: string | undefined } = { rows: undefined };
  /** A wall is whatever the hero collides with. */
  hero: ActorReport | undefined;
  private cached: { readonly key: string; readonly rows: string | undefined } | undefined;

  constructor(
    private readonly game: Phaser.Game,
    private readonly phaser: PhaserModule,
    private readonly unit: number,
  ) {}

  afterStep(): void {
    if (this.game.loop.frame % TICKS_BETWEEN_SCANS === 0) this.scan();
  }

  /** While there is no hero, the walls stay as they were. */
  scan(): void {
    const body = this.hero && this.bodyOf(this.hero);
    if (body?.world) this.found.rows = this.wallsOf(body);
  }

  /** Returns the rows for the tiles and static bodies that a body has a collider with. */
  private wallsOf(body: ArcadeBody): string | undefined {
    const obstacles = body.world.colliders.getActive().flatMap(({ active, overlapOnly, object1, object2 }) => {
      if (!active || overlapOnly) return [];
      const [first, second] = [this.membersOf(object1), this.membersOf(object2)];
      return [...(first.includes(body) ? second : []), ...(second.includes(body) ? first : [])];
    });
    const layers = obstacles.filter((each) => this.isLayer(each));
    const blocks = obstacles.filter(
      (each): each is StaticBody => each instanceof this.phaser.Physics.Arcade.StaticBody && each.enable,
    );
    const { x, y, right, bottom } = body.world.bounds;
    const bounds = body.collideWorldBounds ? [x, y, right, bottom] : undefined;
    const key = JSON.stringify([
      bounds,
      layers.map((layer) => [copyTiles(layer.layer).id, layer.x, layer.y, layer.scaleX, layer.scaleY]),
      blocks.map((block) => [block.x, block.y, block.width, block.height]),
    ]);
    if (this.cached?.key !== key) this.cached = { key, rows: this.rowsOf(layers, blocks, bounds) };
    return this.cached.rows;
  }

  /**
   * Finds an actor's Arcade body. If the actor is not given as a game object, this takes the body whose middle is
   * nearest.
   */
  private bodyOf({ id, x, y }: ActorReport): ArcadeBody | undefined {
    const { Body } = this.phaser.Physics.Arcade;
    const own = (id as { body?: unknown }).body;
    if (own instanceof Body) return own;
    const bodies = this.game.scene.getScenes(true).flatMap((scene) => {
      // Phaser 3 has its own class of set, and Phaser 4 uses JavaScript's.
      const set = scene.physics?.world?.bodies as { getArray?(): ArcadeBody[] } & Iterable<ArcadeBody>;
      return [...(set?.getArray?.() ?? set ?? [])];
    });
    const distance = ({ center }: ArcadeBody): number => center.distance({ x, y });
    return bodies.toSorted((a, b) => distance(a) - distance(b))[0];
  }

  private isLayer(object: unknown): object is TileLayer {
    return (object as TileLayer | undefined)?.layer instanceof this.phaser.Tilemaps.LayerData;
  }

  /** The bodies and tile layers in one side of a collider. */
  private membersOf(side: unknown): unknown[] {
    if (Array.isArray(side)) return side.flatMap((each) => this.membersOf(each));
    if (side instanceof this.phaser.GameObjects.Group) return side.children ? this.membersOf(side.getChildren()) : [];
    return [this.isLayer(side) ? side : ((side as { body?: unknown } | undefined)?.body ?? side)];
  }

  private rowsOf(layers: TileLayer[], blocks: StaticBody[], bounds: number[] | undefined): string | undefined {
    const { unit } = this;
    const corners = [
      ...layers.map((layer) => [layer.x + layer.displayWidth, layer.y + layer.displayHeight]),
      ...blocks.map(({ right, bottom }) => [right, bottom]),
      // One more row and column hold the walls at the world's far edges.
      ...(bounds ? [[bounds[2] + unit, bounds[3] + unit]] : []),
    ];
    const [width, height] = [0, 1].map((axis) => Math.ceil(Math.max(0, ...corners.map((at) => at[axis])) / unit));
    if (width * height === 0 || width * height > MAX_TILES || Math.max(width, height) > MAX_LEVEL_SIDE)
      return undefined;

    const rows = Array.from({ length: height }, () => new Array<string>(width).fill('.'));
    // A cell is filled if its middle is covered. Something thinner than a cell fills the cell that its own middle is
    // in.
    const span = (from: number, to: number, cells: number): [number, number] => {
      const [first, end] = [Math.round(from / unit), Math.round(to / unit)];
      const middle = Math.floor((from + to) / 2 / unit);
      if (first < end) return [Math.max(first, 0), Math.min(end, cells)];
      return [Math.max(middle, 0), Math.min(middle + 1, cells)];
    };
    const fill = (left: number, top: number, right: number, bottom: number, letter: string): void => {
      const [first, end] = span(top, bottom, height);
      const [from, to] = span(left, right, width);
      for (let y = first; y < end && from < to; y++) rows[y].fill(letter, from, to);
    };
    if (bounds) {
      const [left, top, right, bottom] = bounds;
      fill(0, 0, width * unit, height * unit, '#');
      fill(left, top, right, bottom, '.');
    }
    for (const layer of layers) {
      for (const tile of layer.layer.data.flat()) {
        if (!tile?.collides || tile.index === -1) continue;
        const [left, top] = [layer.x + tile.pixelX * layer.scaleX, layer.y + tile.pixelY * layer.scaleY];
        const letter = tile.collideUp && !tile.collideDown ? '=' : '#';
        fill(left, top, left + tile.width * layer.scaleX, top + tile.height * layer.scaleY, letter);
      }
    }
    for (const { x, y, right, bottom, checkCollision } of blocks)
      fill(x, y, right, bottom, checkCollision.up && !checkCollision.down ? '=' : '#');
    return rows.map((row) => row.join('')).join('\n');
  }
}
