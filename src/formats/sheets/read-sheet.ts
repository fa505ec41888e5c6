// The public functions that read the JSON of a sprite sheet.
import type { FileContent } from '../files.js';
import { readAnimations } from './clips.js';
import type { AsepriteOptions, SheetOptions } from './options.js';
import type { Animations } from './results.js';

/**
 * Makes clips from the JSON of a sprite sheet from Aseprite, or of an atlas from TexturePacker. Give it as text, as bytes,
 * or as the object that `import` gives.
 *
 * @example
 * ```ts
 * import { readSheet } from 'foekit/formats';
 *
 * const frame = { x: 0, y: 0, w: 16, h: 16 };
 * const atlas = { frames: { 'bite_0.png': { frame }, 'bite_1.png': { frame }, 'bite_2.png': { frame } } };
 * const { clips } = readSheet(atlas, { fps: 10, once: ['bite'], events: { bite: { blow: 2 } } });
 * console.log(clips.bite.seconds, clips.bite.events[0]); // 0.3 { name: 'blow', seconds: 0.2 }
 * ```
 */
export function readSheet(source: FileContent | object, options: SheetOptions = {}): Animations {
  const { clips, frames, notes } = readAnimations(source, options, 'readSheet');
  return { clips, frames, notes };
}

/**
 * Does the same as `readSheet`.
 *
 * @example
 * ```ts
 * import { readAseprite } from 'foekit/formats';
 *
 * const sheet = {
 *   frames: [{ duration: 100 }, { duration: 100 }, { duration: 300 }],
 *   meta: { frameTags: [{ name: 'attack', from: 0, to: 2 }] },
 * };
 * const { clips } = readAseprite(sheet, { once: ['attack'], events: { attack: { blow: 2 } } });
 * console.log(clips.attack.seconds, clips.attack.events[0]); // 0.5 { name: 'blow', seconds: 0.2 }
 * ```
 */
export function readAseprite(source: FileContent | object, options: AsepriteOptions = {}): Animations {
  const { clips, frames, notes } = readAnimations(source, options, 'readAseprite');
  return { clips, frames, notes };
}
