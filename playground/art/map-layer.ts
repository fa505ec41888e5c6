// Shows a map's art on the screen. The art is painted in squares as they come into view, so the map's size does not matter.
import type { Level, Point } from 'foekit/level';
import { TICKS_PER_SECOND, type View } from 'foekit/world';
import { Container, Graphics, Sprite, Texture } from 'pixi.js';
import type { Area, ArtLayer, ArtTile, LevelArt, PlacedTile } from '../../src/formats/art/index.js';
import type { Camera } from '../draw/camera.js';
import { PALETTE } from '../draw/palette.js';
import { UNITS_PER_TILE } from '../draw/pen.js';
import { isChanged, matters } from './coverage.js';
import type { PlayedMap } from './level-art.js';
import { frameOf, inLayer, inMap, Painter } from './painter.js';
import { pictures } from './pictures.js';

/** The side of a square, in the pixels of its canvas. */
const SQUARE_SIDE = 256;
/** Art that is enlarged by at least this much is taken for pixel art, and is not smoothed. */
const MIN_SHARP_ZOOM = 1.5;
const MAX_PLATFORM_PIXELS = 2048;
/** What lies outside the level is dimmed by this much, out to this many tiles. */
const VEIL = { alpha: 0.8, reach: 400 };

/** Neighbouring layers that scroll together, and so can share their canvases. */
interface LayerGroup {
  readonly parallax: Point;
  readonly layers: ArtLayer[];
  readonly container: Container;
  readonly squares: Map<string, Painting>;
}

/** The layers that a painting holds, each with those of its tiles that are in the painting. */
type Contents = readonly (readonly [ArtLayer, readonly PlacedTile[]])[];

/** A painted rectangle on the screen. It is painted again whenever one of its animated tiles moves on. */
class Painting {
  readonly sprite = new Sprite();
  private readonly painter: Painter | undefined;
  private readonly animated: readonly ArtTile[];
  private frames: readonly ArtTile[] | undefined;

  constructor(
    readonly area: Area,
    resolution: number,
    private readonly contents: Contents,
    private readonly holes: readonly Area[] = [],
  ) {
    const tiles = contents.flatMap(([, placed]) => placed.map(({ tile }) => tile));
    this.animated = [...new Set(tiles)].filter(({ frames }) => frames);
    this.sprite.visible = tiles.length > 0 || contents.some(([layer]) => 'picture' in layer);
    if (!this.sprite.visible) return;
    this.painter = new Painter(area, resolution);
    this.sprite.texture = Texture.from(this.painter.canvas, true);
    this.sprite.position.set(area.x, area.y);
    this.sprite.setSize(area.width, area.height);
  }

  update(milliseconds: number, isSharp: boolean): void {
    const { painter, frames } = this;
    if (!painter) return;
    const { source } = this.sprite.texture;
    const scaleMode = isSharp ? 'nearest' : 'linear';
    if (source.scaleMode !== scaleMode) {
      source.scaleMode = scaleMode;
      source.style.update();
    }
    this.frames = this.animated.map((tile) => frameOf(tile, milliseconds));
    if (frames && this.frames.every((frame, i) => frame === frames[i])) return;
    painter.erase();
    for (const [layer, tiles] of this.contents) {
      if ('picture' in layer) painter.paintPicture(layer);
      for (const tile of tiles) painter.paintTile(tile, layer, milliseconds);
    }
    for (const hole of this.holes) painter.erase(hole);
    source.update();
  }

  destroy(): void {
    this.sprite.destroy(this.painter ? { texture: true, textureSource: true } : undefined);
  }
}

/** A map's layers, and the tiles of its moving platforms. Inside `container`, lengths are in the editor's pixels. */
export class MapLayer {
  readonly container = new Container();
  private readonly groups: LayerGroup[] = [];
  private readonly platformLayer = new Container();
  /** For each moving platform, its own tiles, or undefined if it has none. */
  private readonly platformTiles: readonly ({ readonly area: Area; readonly contents: Contents } | undefined)[];
  private readonly platforms = new Map<number, Painting>();
  private resolution = 0;

  constructor(
    private readonly map: PlayedMap,
    art: LevelArt,
    private level: Level,
  ) {
    // The played level lacks the platforms whose objects the scene has cast.
    const { origin, tileSize, platformObjects = [] } = { ...map.read, ...map.played };
    const { container, groups } = this;
    container.scale.set(UNITS_PER_TILE / tileSize.width, UNITS_PER_TILE / tileSize.height);
    container.pivot.set(origin.x, origin.y);
    for (const layer of art.layers) {
      const { parallax } = layer;
      const last = groups.at(-1);
      if (last?.parallax.x === parallax.x && last.parallax.y === parallax.y) last.layers.push(layer);
      else groups.push({ parallax, layers: [layer], container: new Container(), squares: new Map() });
    }
    const whole = this.inPixels(-VEIL.reach, -VEIL.reach, level.width + 2 * VEIL.reach, level.height + 2 * VEIL.reach);
    const inside = this.inPixels(0, 0, level.width, level.height);
    const around = (): Graphics => new Graphics().rect(whole.x, whole.y, whole.width, whole.height);
    container.addChild(
      around().fill(art.background ?? PALETTE.near),
      ...groups.map((group) => group.container),
      around()
        .fill({ color: PALETTE.night, alpha: VEIL.alpha })
        .rect(inside.x, inside.y, inside.width, inside.height)
        .cut(),
      this.platformLayer,
    );

    this.platformTiles = platformObjects.map((where) => {
      for (const layer of art.layers) {
        const tiles = 'picture' in layer ? [] : (layer.objects?.get(where) ?? []);
        const box = tiles[0]?.object?.box;
        if (box && pictures.get(tiles[0].tile.picture.name))
          return { area: inMap(box, layer), contents: [[layer, tiles]] };
      }
      return undefined;
    });
  }

  /** Whether the moving platform with this index is drawn with a tile of its own. */
  showsPlatform(index: number): boolean {
    return this.platformTiles[index] !== undefined;
  }

  /** Takes the level after the game has changed its tiles. */
  setLevel(level: Level): void {
    this.level = level;
    for (const group of this.groups) if (isStill(group)) this.keepOnly(group, new Set());
  }

  draw(camera: Camera, { tick, platforms }: View): void {
    const milliseconds = (tick * 1000) / TICKS_PER_SECOND;
    const zoom = (camera.pixelsPerTile * devicePixelRatio) / this.map.read.tileSize.width;
    // Art that is finer than the screen is painted smaller, which bounds the memory that it takes.
    const resolution = Math.min(2 ** Math.ceil(Math.log2(zoom)), 1);
    if (resolution !== this.resolution) this.clear();
    this.resolution = resolution;
    const isSharp = zoom >= MIN_SHARP_ZOOM;

    const seen = this.inPixels(camera.left, camera.top, camera.width, camera.height);
    // The screen can shake by less than half a tile.
    const near = this.inPixels(camera.left - 0.5, camera.top - 0.5, camera.width + 1, camera.height + 1);
    const side = SQUARE_SIDE / resolution;
    for (const group of this.groups) {
      const { parallax, container, squares } = group;
      container.x = (1 - parallax.x) * (seen.x + seen.width / 2);
      container.y = (1 - parallax.y) * (seen.y + seen.height / 2);
      const [left, top] = [near.x - container.x, near.y - container.y];
      const wanted = new Set<string>();
      for (let row = Math.floor(top / side); row * side < top + near.height; row++) {
        for (let column = Math.floor(left / side); column * side < left + near.width; column++) {
          const key = `${column} ${row}`;
          const square =
            squares.get(key) ?? this.newSquare(group, { x: column * side, y: row * side, width: side, height: side });
          wanted.add(key);
          squares.set(key, square);
          square.update(milliseconds, isSharp);
        }
      }
      this.keepOnly(group, wanted);
    }

    platforms.forEach(({ left, top, width, height }, i) => {
      const own = this.platformTiles[i];
      const isInView = camera.shows({ x: left, y: top }, 2 * Math.max(width, height));
      if (!own || (!isInView && !this.platforms.has(i))) return;
      const { area, contents } = own;
      const fit = MAX_PLATFORM_PIXELS / Math.max(area.width, area.height);
      const painting = this.platforms.get(i) ?? new Painting(area, Math.min(resolution, fit), contents);
      if (!this.platforms.has(i)) this.platformLayer.addChild(painting.sprite);
      this.platforms.set(i, painting);
      const middle = this.inPixels(left + width / 2, top + height / 2, 0, 0);
      painting.sprite.position.set(middle.x - area.width / 2, middle.y - area.height / 2);
      painting.update(milliseconds, isSharp);
    });
  }

  destroy(): void {
    this.clear();
    this.container.destroy({ children: true, context: true });
  }

  private newSquare(group: LayerGroup, area: Area): Painting {
    const contents = group.layers.map((layer): Contents[number] => {
      const tiles = 'picture' in layer ? [] : layer.tilesIn(inLayer(area, layer));
      return [layer, 'picture' in layer ? [] : tiles.filter((tile) => this.map.isScenery(tile, layer))];
    });
    const painting = new Painting(area, this.resolution, contents, isStill(group) ? this.removedTilesIn(area) : []);
    group.container.addChild(painting.sprite);
    return painting;
  }

  /** The places in an area where the game has taken away a wall or the like, which the art must stop showing. */
  private removedTilesIn({ x, y, width, height }: Area): Area[] {
    const { map, level } = this;
    const { origin, tileSize } = map.read;
    const [left, right] = [x, x + width].map((at) => (at - origin.x) / tileSize.width);
    const [top, bottom] = [y, y + height].map((at) => (at - origin.y) / tileSize.height);
    const removed: Area[] = [];
    for (let row = Math.max(Math.floor(top), 0); row < Math.min(bottom, level.height); row++)
      for (let column = Math.max(Math.floor(left), 0); column < Math.min(right, level.width); column++)
        if (isChanged(map, level, column, row) && matters(map.played, column, row))
          removed.push(this.inPixels(column, row, 1, 1));
    return removed;
  }

  private keepOnly({ squares }: LayerGroup, wanted: ReadonlySet<string>): void {
    for (const [key, square] of squares) {
      if (wanted.has(key)) continue;
      square.destroy();
      squares.delete(key);
    }
  }

  private clear(): void {
    for (const group of this.groups) this.keepOnly(group, new Set());
    for (const painting of this.platforms.values()) painting.destroy();
    this.platforms.clear();
  }

  /** Converts a rectangle of the level, in tiles, into the editor's pixels. */
  private inPixels(left: number, top: number, width: number, height: number): Area {
    const { origin, tileSize } = this.map.read;
    return {
      x: origin.x + left * tileSize.width,
      y: origin.y + top * tileSize.height,
      width: width * tileSize.width,
      height: height * tileSize.height,
    };
  }
}

/** Whether a group stays lined up with the level's tiles. */
function isStill({ parallax }: LayerGroup): boolean {
  return parallax.x === 1 && parallax.y === 1;
}
