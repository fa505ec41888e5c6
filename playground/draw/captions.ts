import { Container, Text } from 'pixi.js';
import type { Vector } from './maths.js';
import { PALETTE } from './palette.js';
import { UNITS_PER_TILE } from './pen.js';

/** A line of text at a place in the level. */
export interface Caption {
  readonly text: string;
  readonly at: Vector;
  readonly colour: number;
  readonly alpha?: number;
}

const MAX_CAPTIONS = 100;
const STYLE = {
  fontFamily: 'system-ui, sans-serif',
  fontSize: 64,
  fontWeight: '700',
  fill: PALETTE.white,
  stroke: { color: PALETTE.night, width: 14, join: 'round' },
} as const;
/** Text is made large and scaled down, so that it is sharp at any zoom. */
const SCALE = 0.34;
const LINE_HEIGHT = STYLE.fontSize * SCALE * 1.2;

/** Writes short texts over the level, such as a hurtbox's multiplier or the result of a hit. */
export class CaptionLayer {
  readonly container = new Container<Text>();

  draw(captions: readonly Caption[]): void {
    const { container } = this;
    for (const label of container.children) label.visible = false;
    captions.slice(0, MAX_CAPTIONS).forEach(({ text, at: [x, y], colour, alpha = 1 }, i) => {
      const label = container.children[i] ?? container.addChild(new Text({ style: STYLE, anchor: 0.5, scale: SCALE }));
      label.text = text;
      label.tint = colour;
      label.alpha = alpha;
      label.visible = true;
      label.position.set(x * UNITS_PER_TILE, y * UNITS_PER_TILE);
      // A text that would cover an earlier one goes above it.
      for (const earlier of container.children.slice(0, i).sort((a, b) => b.y - a.y)) {
        const isBeside = Math.abs(earlier.x - label.x) >= (earlier.width + label.width) / 2;
        if (!isBeside && Math.abs(earlier.y - label.y) < LINE_HEIGHT) label.y = earlier.y - LINE_HEIGHT;
      }
    });
  }
}
