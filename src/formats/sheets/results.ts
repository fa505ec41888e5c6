// What reading a sheet gives. These types are apart from the schemas, which a user's TypeScript 4 could not read.
import type { Clip, Note, Point } from '../../level/index.js';

/** What a sprite sheet holds. */
export interface Animations {
  /** A clip for each tag or animation. An Aseprite file with no tags has a clip of all its frames, called `default`. */
  readonly clips: Readonly<Record<string, Clip>>;
  /** Where each frame is in its picture. A clip's `pictures` are places in this list. */
  readonly frames: readonly SheetFrame[];
  /** Notes on what was left out, or looks like a mistake. */
  readonly notes: readonly Note[];
}

/** Where one frame is in its picture. All sizes are in pixels. A frame that the file does not place has no size. */
export interface SheetFrame {
  /** The frame's name in the file. */
  readonly name: string;
  /** The picture that holds the frame, as a path from the JSON file. It is empty if the file names none. */
  readonly image: string;
  /** The left edge of the frame in the picture. */
  readonly x: number;
  /** The top edge of the frame in the picture. */
  readonly y: number;
  /** The frame's width when it is upright, after any trimming. */
  readonly width: number;
  /** The frame's height when it is upright, after any trimming. */
  readonly height: number;
  /** Whether the picture holds the frame turned clockwise by a quarter turn. */
  readonly rotated: boolean;
  /** Where the trimmed frame's top left corner is within the whole frame. */
  readonly offset: Point;
  /** The size of the whole frame, before any trimming. */
  readonly whole: { readonly width: number; readonly height: number };
  /** The pivot that an atlas gives the frame, as a pixel of the whole frame. */
  readonly pivot?: Point;
  /** The other frames to draw over this one, lowest first, if the sprite's layers were exported apart. */
  readonly layers: readonly number[];
}
