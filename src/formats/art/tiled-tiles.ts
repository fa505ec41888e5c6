// Finds the part of a picture that each tile of a Tiled tileset shows.

import type { Area } from '../draft.js';
import { type MapFiles, oncePerFile, resolvePath, type SourceFile } from '../files.js';
import { validate } from '../schema.js';
import { withoutFlips } from '../tiled/cells.js';
import { dataIn } from '../tiled/tilesets.js';
import { type Layer, type Tileset, tilesetSchema } from './tiled-schema.js';
import type { ArtPicture, ArtTile, PlacedTile } from './types.js';

/** A tile as a gid shows it, with the tileset that says how it is placed. */
export interface FlippedTile {
  readonly look: Pick<PlacedTile, 'tile' | 'flipsX' | 'flipsY' | 'flipsDiagonal'>;
  readonly tileset: Tileset;
}

export type FindTile = (gid: number) => FlippedTile | undefined;

interface LoadedTileset {
  readonly tileset: Tileset;
  readonly tileAt: (id: number) => ArtTile | undefined;
}

export function pictureOf(
  { image, transparentcolor }: Pick<Layer, 'image' | 'transparentcolor'>,
  file: string,
): ArtPicture | undefined {
  // Tiled's own tilesets, such as that for automapping, have paths that begin with a colon and name no file.
  if (image === '' || /^(qrc)?:/.test(image)) return undefined;
  return { name: resolvePath(file, image), transparent: transparentcolor?.rgb };
}

/**
 * Returns a function that loads the tilesets of a map or a template, and gives a way to find their tiles. The name of
 * each picture that a found tile uses is added to `pictures`.
 */
export function tileLoader(
  files: MapFiles,
  pictures: Set<string>,
): (from: SourceFile, tilesets: readonly Tileset[]) => Promise<FindTile> {
  const external = oncePerFile(async (from, reference): Promise<LoadedTileset> => {
    const source = await files.follow(from, reference, 'tileset');
    return load(source, validate(tilesetSchema, dataIn(source, 'tileset'), source.file));
  });
  const load = async (from: SourceFile, tileset: Tileset): Promise<LoadedTileset> =>
    tileset.source ? external(from, tileset.source) : { tileset, tileAt: tilesOf(tileset, from.file, pictures) };

  return async (from, tilesets) => {
    const loaded: (LoadedTileset & { first: number })[] = [];
    for (const given of tilesets) loaded.push({ ...(await load(from, given)), first: given.firstgid });
    loaded.sort((a, b) => a.first - b.first);
    return cached((gid) => {
      const id = withoutFlips(gid);
      const owner = id === 0 ? undefined : loaded.findLast(({ first }) => first <= id);
      const tile = owner?.tileAt(id - owner.first);
      const [flipsX, flipsY, flipsDiagonal] = [31, 30, 29].map((bit) => ((gid >>> bit) & 1) === 1);
      return owner && tile && { look: { tile, flipsX, flipsY, flipsDiagonal }, tileset: owner.tileset };
    });
  };
}

function tilesOf(tileset: Tileset, file: string, pictures: Set<string>): LoadedTileset['tileAt'] {
  const { tilewidth, tileheight, margin, spacing } = tileset;
  const described = new Map(tileset.tiles.map((tile) => [tile.id, tile]));
  const sheet = pictureOf(tileset, file);
  const stillTile = (id: number): ArtTile | undefined => {
    const own = described.get(id);
    const picture = sheet ?? (own && pictureOf(own, file));
    if (!picture) return undefined;
    pictures.add(picture.name);
    if (own && !sheet) {
      const [width, height] = [own.width ?? own.imagewidth ?? tilewidth, own.height ?? own.imageheight ?? tileheight];
      return { picture, width, height, cornerIn: () => ({ x: own.x, y: own.y }) };
    }
    const [across, down] = [tilewidth + spacing, tileheight + spacing];
    const cornerIn: ArtTile['cornerIn'] = (pictureWidth) => {
      const columns = tileset.columns ?? Math.max(Math.floor((pictureWidth - margin + spacing) / across), 1);
      return { x: margin + (id % columns) * across, y: margin + Math.floor(id / columns) * down };
    };
    return { picture, width: tilewidth, height: tileheight, cornerIn };
  };
  return cached((id) => {
    const still = stillTile(id);
    const frames = (described.get(id)?.animation ?? []).flatMap(({ tileid, duration }) => {
      const tile = stillTile(tileid);
      return tile && duration > 0 ? { tile, milliseconds: duration } : [];
    });
    return still && frames.length > 0 ? { ...still, frames } : still;
  });
}

function cached<T>(make: (key: number) => T): (key: number) => T {
  const made = new Map<number, T>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as T;
  };
}

/** The rectangle that a tile is drawn in when it is stretched to a box. The tileset's offset is stretched with it. */
export function fitted({ look: { tile }, tileset }: FlippedTile, box: Area): Area {
  let [across, down] = [box.width / tile.width, box.height / tile.height];
  if (tileset.fillmode === 'preserve-aspect-fit') across = down = Math.min(across, down);
  const [width, height] = [tile.width * across, tile.height * down];
  return {
    x: box.x + (box.width - width) / 2 + tileset.tileoffset.x * across,
    y: box.y + (box.height - height) / 2 + tileset.tileoffset.y * down,
    width,
    height,
  };
}
