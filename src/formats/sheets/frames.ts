// Says where each frame of a sheet is in its picture, for code that draws the frames.

import type { SheetFrame } from './results.js';
import type { Animation, SheetFile } from './schema.js';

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
