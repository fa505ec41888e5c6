// What an editor shows of a level, whichever editor it is. All lengths are in that editor's pixels.

import type { Point } from '../../level/index.js';
import type { Area, Dimensions } from '../draft.js';

export interface ArtPicture {
  /** The picture's path, already joined to the folder of the file that names it. */
  readonly name: string;
  /** A colour that stands for transparency, as 0xRRGGBB. */
  readonly transparent?: number;
}

/** A rectangle of a picture. */
export interface ArtTile extends Dimensions {
  readonly picture: ArtPicture;
  /** The tile's top left in its picture. An old tileset does not give its columns, so they follow from this width. */
  readonly cornerIn: (pictureWidth: number) => Point;
  /** The tiles that are shown in turn in place of this one, if it is animated. */
  readonly frames?: readonly { readonly tile: ArtTile; readonly milliseconds: number }[];
}

/** A tile that is drawn into a rectangle of a layer. */
export interface PlacedTile extends Area {
  readonly tile: ArtTile;
  /** Whether the tile's x and y are swapped. This is done before the other two flips. */
  readonly flipsDiagonal?: boolean;
  readonly flipsX?: boolean;
  readonly flipsY?: boolean;
  readonly opacity?: number;
  /** A clockwise turn, in radians, about a point of the layer. */
  readonly turn?: Point & { readonly angle: number };
  /** The column and row of a tile in a tile layer. */
  readonly cell?: Point;
  /** The object that shows the tile, if one does. `where` is the same as that of the object's spawn. */
  readonly object?: { readonly where: string; readonly box: Area };
}

export interface LayerStyle {
  readonly opacity: number;
  /** The colour that the layer is multiplied by, as 0xRRGGBB. */
  readonly tint: number;
  /** Where the layer's 0, 0 is in the map while the middle of the view is at the map's 0, 0. */
  readonly offset: Point;
  /** How fast the layer scrolls: 1 with the map, and 0 not at all. */
  readonly parallax: Point;
  readonly scale: number;
}

export interface TileLayer extends LayerStyle {
  readonly name: string;
  /** The tiles of each of the layer's objects, by its `where`. */
  readonly objects?: ReadonlyMap<string, readonly PlacedTile[]>;
  /** The tiles that may reach into an area of the layer, in the order in which they are drawn. */
  readonly tilesIn: (area: Area) => PlacedTile[];
}

export interface PictureLayer extends LayerStyle {
  readonly picture: ArtPicture;
  /** The part of the picture that is shown, and how much it is stretched. By default it is shown as it is. */
  readonly crop?: Area;
  readonly stretch?: Point;
  readonly repeatsX: boolean;
  readonly repeatsY: boolean;
}

export type ArtLayer = TileLayer | PictureLayer;

export interface LevelArt {
  /** The colour behind all layers, as 0xRRGGBB. */
  readonly background: number | undefined;
  /** The visible layers, from the back to the front. */
  readonly layers: readonly ArtLayer[];
  /** The names of the pictures that those layers use. */
  readonly pictures: readonly string[];
}
