import type { View } from 'foekit/world';

/** The hero's control for each key. The page sends the list of those that are held, whenever it changes. */
export const CONTROLS: Readonly<Record<string, string>> = {
  KeyA: 'left',
  ArrowLeft: 'left',
  KeyD: 'right',
  ArrowRight: 'right',
  KeyW: 'up',
  KeyS: 'down',
  Space: 'jump',
  KeyJ: 'slash',
  KeyK: 'roll',
};

export interface Tiles {
  readonly width: number;
  readonly height: number;
  readonly tiles: readonly number[];
}

/** The server sends the level at the start of each fight, and then views. */
export type Update = { readonly level: Tiles } | { readonly view: View };

/** The controls in a message from the page, or undefined if it is anything else. */
export function readControls(text: string): string[] | undefined {
  try {
    const held: unknown = JSON.parse(text);
    return Array.isArray(held) && held.every((name) => Object.values(CONTROLS).includes(name)) ? held : undefined;
  } catch {
    return undefined;
  }
}
