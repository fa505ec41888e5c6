// What each editor's reader gives, in that editor's pixels, before anything is judged solid.
import type { Plain } from '../core/index.js';
import type { Point } from '../level/index.js';
import type { NoteList } from '../level/internal.js';

export type Properties = Readonly<Record<string, Plain>>;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A rectangle, from its top left. */
export type Area = Point & Size;

/** One sort of tile in one layer of a map, as a rule sees it. */
export interface MapTile {
  /** Its layer's name, after those of its groups: `world/walls`. */
  readonly layer: string;
  /** Its global id in Tiled, without flips; in LDtk its IntGrid value, or its id in the tileset plus one. */
  readonly id: number;
  /** Its class in Tiled, or the name of its IntGrid value. It may be empty. */
  readonly type: string;
  /** In LDtk, its enum tags and the group of its value are true here. */
  readonly properties: Readonly<Record<string, Plain>>;
  /** What its collision shapes cover. */
  readonly shape: 'none' | 'whole' | 'part' | 'slope';
}

export type TileFacts = Omit<MapTile, 'layer' | 'id'>;

export const PLAIN_TILE: TileFacts = { type: '', properties: {}, shape: 'none' };

export interface LayerFacts {
  readonly name: string;
  /** Its own name and class, and those of its groups. */
  readonly labels: readonly string[];
  readonly properties: Properties;
  /** An IntGrid's values are told by their names. In one that holds the collisions, they are solid by default. */
  readonly intGrid?: 'collisions' | 'other';
}

/** Some cells of a layer. They are unpacked only when the map's whole size is known to be within the limits. */
export interface Patch extends Area {
  /** Row after row. 0 is empty. */
  readonly unpack: () => ArrayLike<number>;
}

export interface DraftLayer extends LayerFacts {
  /** Its file and its name, for errors. */
  readonly place: string;
  readonly isListed: boolean;
  readonly cell: Size;
  readonly offset: Point;
  readonly patches: readonly Patch[];
  readonly tileOf: (id: number) => TileFacts;
  /** Whether a tile is drawn on its cell and no other. The default is that all are. */
  readonly fitsCell?: (id: number) => boolean;
  readonly hasParallax?: boolean;
}

export interface DraftObject extends Area {
  readonly type: string;
  readonly name: string;
  readonly where: string;
  readonly properties: Properties;
  readonly layer: LayerFacts;
  /** A box is an upright rectangle, and could be a wall. An outline is any other shape. A marker is never a wall. */
  readonly form: 'box' | 'outline' | 'marker';
}

export interface Draft {
  readonly tileSize: Size;
  /** In tiles. */
  readonly bounds: Area;
  /** In the file's order. */
  readonly layers: readonly DraftLayer[];
  /** Whether the first of them is drawn over the others. */
  readonly isTopFirst?: boolean;
  readonly objects: readonly DraftObject[];
  /** All that its tilesets or values define, used or not. */
  readonly tiles: readonly TileFacts[];
  readonly notes: NoteList;
}

/** Lists the properties of a map, a layer or a tileset, which mean nothing to foekit. */
export function noteProperties(notes: NoteList, owner: string, names: readonly string[], count = 1): void {
  for (const name of names) notes.add('property', name, `unknown on ${owner}, so it does nothing.`, count);
}
