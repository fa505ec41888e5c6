// Says where each frame of a sheet is in its picture, for code that draws the frames.
import type { Point } from '../../level/index.js';
import type { Animation, SheetFile } from './schema.js';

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

export function sheetFrames({ frames }: SheetFile, animations: readonly Animation[]): SheetFrame[] {
  const above = new Map(
    animations.flatMap(({ steps }) => steps.map(({ pictures }) => [pictures[0], pictures] as const)),
  );
  return frames.map((each, picture) => {
    const { x, y, w, h } = each.frame ?? { x: 0, y: 0, w: 0, h: 0 };
    const trimmed = each.spriteSourceSize ?? { x: 0, y: 0, w, h };
    const whole = each.sourceSize ?? { w, h };
    const pivot = each.anchor ?? each.pivot;
    return {
      name: each.filename ?? '',
      image: each.image ?? '',
      ...{ x, y, width: w, height: h },
      rotated: each.rotated ?? false,
      // Aseprite's inner padding makes a frame larger than its trimmed size, by the same amount on each side.
      offset: { x: trimmed.x - Math.max(w - trimmed.w, 0) / 2, y: trimmed.y - Math.max(h - trimmed.h, 0) / 2 },
      whole: { width: whole.w, height: whole.h },
      ...(pivot && { pivot: { x: pivot.x * whole.w, y: pivot.y * whole.h } }),
      layers: above.get(picture)?.slice(1) ?? [],
    };
  });
}
