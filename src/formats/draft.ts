// A draft is what each editor's reader returns: a map in that editor's pixels, before any tile is classified as solid.

import type { Plain } from '../core/index.js';
import type { PatrolRoute, Point, Spawn } from '../level/index.js';
import type { NoteList } from '../level/internal.js';

export type Properties = Readonly<Record<string, Plain>>;

export interface Dimensions {
  readonly width: number;
  readonly height: number;
}

/** A rectangle, from its top left. */
export type Area = Point & Dimensions;

/** One distinct tile in one layer of a map, as the `tile` option of `readLevel` receives it. */
export interface MapTile {
  /** The layer's name, after the names of its groups: `world/walls`. */
  readonly layer: string;
  /**
   * In Tiled, the tile's global id without its flip bits. In LDtk, its IntGrid value, or its id in the tileset plus 1.
   */
  readonly id: number;
  /** The tile's class in Tiled, or the name of its IntGrid value in LDtk. It may be empty. */
  readonly type: string;
  /** The tile's custom properties. In LDtk, each of its enum tags and the group of its value appear here as `true`. */
  readonly properties: Readonly<Record<string, Plain>>;
  /** How much of the tile its collision shapes cover. */
  readonly shape: 'none' | 'whole' | 'part' | 'slope';
}

/** A polygon, or a line of points that has no inside. */
export interface Outline {
  readonly points: readonly Point[];
  readonly isLine?: boolean;
}

/** A shape that is drawn on a tile. Its points run from 0, 0 at the tile's top left to 1, 1 at its bottom right. */
export interface CollisionShape extends Outline {
  readonly type: string;
  readonly properties: Properties;
}

export interface TileFacts extends Omit<MapTile, 'layer' | 'id'> {
  /** The tile's collision shapes, if it has any. */
  readonly shapes?: readonly CollisionShape[];
  /** In pixels. */
  readonly size?: Dimensions;
}

export const PLAIN_TILE: TileFacts = { type: '', properties: {}, shape: 'none' };

export interface LayerFacts {
  readonly name: string;
  /** The name and class of the layer, and of each group that it is in. */
  readonly labels: readonly string[];
  readonly properties: Properties;
  /** Set for an LDtk IntGrid, whose values are classified by name. In a `collisions` grid they are solid by default. */
  readonly intGrid?: 'collisions' | 'other';
}

/** A rectangle of a layer's cells. It is unpacked only once the whole map is known to be within the limits. */
export interface Patch extends Area {
  /** Returns the ids of the tiles, row after row. 0 is empty. */
  readonly unpack: () => ArrayLike<number>;
  /** Returns a number for each tile, whose top bits flip it as they do in Tiled. If this is missing, none is flipped. */
  readonly unpackFlips?: () => ArrayLike<number>;
}

export interface DraftLayer extends LayerFacts {
  /** The layer's file and name, for error messages. */
  readonly place: string;
  /** Whether the layer appears in the finished level's `layers`. */
  readonly isListed: boolean;
  readonly cell: Dimensions;
  readonly offset: Point;
  readonly patches: readonly Patch[];
  readonly tileOf: (id: number) => TileFacts;
  /** Whether a tile is drawn within its own cell. If this is missing, every tile is. */
  readonly fitsCell?: (id: number) => boolean;
  /** Where a tile is drawn, in pixels from the top left of its cell. */
  readonly drawnArea?: (id: number, isTurned: boolean) => Area;
  readonly hasParallax?: boolean;
}

/** What ties an object to other objects and to places. All points are in the editor's pixels. */
interface ObjectLinks {
  /** The id by which other objects refer to this one. */
  readonly id?: string;
  /** The point that the editor gives as the object's position. In LDtk it is the middle of the entity's cell. */
  readonly position?: Point;
  /** The points of a polyline or a polygon. */
  readonly line?: { readonly points: readonly Point[]; readonly isClosed: boolean };
  /** For each property that refers to objects, their ids. */
  readonly references?: ReadonlyMap<string, readonly string[]>;
  /** The fields of an LDtk entity that hold points. */
  readonly pointFields?: readonly {
    readonly name: string;
    readonly points: readonly Point[];
    readonly isLoop: boolean;
  }[];
  /** Other names for the object, such as its tile's class and its LDtk tags. */
  readonly aliases?: readonly string[];
  /** `sortObjects` works out the rest. */
  readonly route?: PatrolRoute;
  readonly routeSource?: Spawn['routeSource'];
  readonly isPlatform?: boolean;
  /** Whether the object's spawn is at `position`, and not at the bottom of its box. */
  readonly standsAtPosition?: boolean;
}

export interface DraftObject extends Area, ObjectLinks {
  readonly type: string;
  readonly name: string;
  readonly where: string;
  readonly properties: Properties;
  readonly layer: LayerFacts;
  /** A box is an upright rectangle, and could be a wall. An outline is any other shape. A marker is never a wall. */
  readonly form: 'box' | 'outline' | 'marker';
  /** The object's shape if it is no upright rectangle, or the collision shapes of the tile that it shows. */
  readonly outlines?: readonly Outline[];
}

export interface Draft {
  readonly tileSize: Dimensions;
  /** The map's extent, in tiles. */
  readonly bounds: Area;
  /** The layers, in the file's order. */
  readonly layers: readonly DraftLayer[];
  /** Whether the first layer is drawn over the others. */
  readonly isTopFirst?: boolean;
  readonly objects: readonly DraftObject[];
  /** Every tile that the map's tilesets or IntGrid values define, whether or not it is used. */
  readonly tiles: readonly TileFacts[];
  readonly notes: NoteList;
}

/** Adds a note for each property of a map, a layer or a tileset that means nothing to foekit. */
export function noteProperties(notes: NoteList, owner: string, names: readonly string[], count = 1): void {
  for (const name of names) notes.add('property', name, `unknown on ${owner}, so it does nothing.`, count);
}
