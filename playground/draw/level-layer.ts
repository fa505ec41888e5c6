// Everything of a level that is behind its actors: the map's own art if it has any, and otherwise the plain drawing.
import type { Level } from 'foekit/level';
import type { View } from 'foekit/world';
import { Container } from 'pixi.js';
import { needsIn } from '../art/coverage.js';
import type { PlayedMap } from '../art/level-art.js';
import { MapLayer } from '../art/map-layer.js';
import { pictures } from '../art/pictures.js';
import type { Camera } from './camera.js';
import { Pen } from './pen.js';
import { drawPlatform } from './surfaces.js';
import { TerrainLayer, type TileArt } from './terrain.js';

const NO_PICTURES: readonly string[] = [];

export class LevelLayer {
  readonly container = new Container();
  /** Goes up whenever what is drawn changes for another reason than the view. */
  version = 0;
  private readonly platforms = new Pen();
  private terrain: TerrainLayer | undefined;
  private mapLayer: MapLayer | undefined;
  private pictureNames = NO_PICTURES;
  /** What the map's layer was made from. */
  private artKey: readonly unknown[] = [];
  private tilesKey: readonly unknown[] = [];

  constructor() {
    this.container.addChild(this.platforms.graphics);
  }

  /** Whether a map's art fills the screen, so that no landscape is needed. */
  get hasArt(): boolean {
    return this.mapLayer !== undefined;
  }

  /** Call this on each frame, before `draw`. */
  show(level: Level, tiles: TileArt, map: PlayedMap | undefined): void {
    const names = map?.art?.pictures ?? NO_PICTURES;
    if (names !== this.pictureNames) pictures.forget(this.pictureNames.filter((name) => !names.includes(name)));
    this.pictureNames = names;
    const loaded = names.map((name) => pictures.get(name));
    const art = loaded.some(Boolean) ? map?.art : undefined;
    const artKey = art ? [map, art, ...loaded] : [];
    const tilesKey = [level, level.revision, tiles];
    const isSameArt = isSame(artKey, this.artKey);
    if (isSameArt && isSame(tilesKey, this.tilesKey)) return;
    Object.assign(this, { artKey, tilesKey, version: this.version + 1 });

    this.terrain?.container.destroy({ children: true, context: true });
    this.terrain = new TerrainLayer(level, tiles, map && art && ((square) => needsIn(map, art, level, square)));
    if (isSameArt) this.mapLayer?.setLevel(level);
    else {
      this.mapLayer?.destroy();
      this.mapLayer = map && art && new MapLayer(map, art, level);
    }
    this.container.addChild(...(this.mapLayer ? [this.mapLayer.container] : []), this.terrain.container);
    this.container.addChild(this.platforms.graphics);
  }

  draw(camera: Camera, view: View): void {
    this.mapLayer?.draw(camera, view);
    this.terrain?.draw(camera);
    this.platforms.clear();
    view.platforms.forEach((platform, i) => {
      const { left, top, width, height } = platform;
      const isInView = camera.shows({ x: left, y: top }, Math.max(width, height) + 1);
      if (isInView && !this.mapLayer?.showsPlatform(i)) drawPlatform(this.platforms, platform);
    });
  }
}

function isSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((part, i) => part === b[i]);
}
