// The options for reading a sprite sheet.
import type { Point } from '../../level/index.js';

/** How to read a sprite sheet. */
export interface SheetOptions {
  /** The name that error messages give the file. Default `sprite`. */
  readonly name?: string;
  /**
   * The frames a second of a TexturePacker atlas, which has no timing of its own. Give one number, or a number for each
   * animation, with `default` for the rest.
   */
  readonly fps?: number | Readonly<Record<string, number>>;
  /**
   * Which sprite to read, in a sheet of several. In an atlas, this is how the names of the sprite's frames begin, and it
   * is left off the names of the clips.
   */
  readonly sprite?: string;
  /** The sprite's own number, counted from 0, for the first frame in the file. It is needed after `--frame-range`. */
  readonly firstFrame?: number;
  /** The tags that play once although they have no repeat count. Other such tags loop, as they do in Aseprite. */
  readonly once?: readonly string[];
  /** For each tag, the frame or frames that send each event, counted from 0 within the tag. */
  readonly events?: Readonly<Record<string, Readonly<Record<string, number | readonly number[]>>>>;
  /** The slices to use as hitboxes. By default all are used, except those named like a hurtbox, a body or a pivot. */
  readonly hitboxes?: readonly string[];
  /**
   * When each slice is open. Give a tag, a list of tags, or the frames of each tag, counted from 0 within the tag, as in
   * `{ lance: { thrust: [1, 2] } }`. `true` in place of the frames means all of them. `true` in place of the tags means
   * that the slice's own keys are right.
   */
  readonly slices?: Readonly<
    Record<string, true | string | readonly string[] | Readonly<Record<string, true | number | readonly number[]>>>
  >;
  /** Whether a slice's key lasts until the next key, as in Aseprite, or only for its own frame. Default `hold`. */
  readonly keys?: 'hold' | 'frame';
  /** How many pixels a tile is wide. Default 16. */
  readonly tileSize?: number;
  /** The pixel of a frame that lies on the actor's position. The default is the middle of the bottom edge. */
  readonly anchor?: Point;
  /** The way that the sprite faces in its pictures. Default 1, which is to the right. */
  readonly facing?: -1 | 1;
}

/** How to read an Aseprite file. */
export interface AsepriteOptions extends SheetOptions {}

export const SHEET_OPTIONS: readonly (keyof SheetOptions)[] = [
  ...(['name', 'fps', 'sprite', 'firstFrame', 'once', 'events'] as const),
  ...(['hitboxes', 'slices', 'keys', 'tileSize', 'anchor', 'facing'] as const),
];
