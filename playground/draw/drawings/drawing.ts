import type { ActorView } from 'foekit/world';
import type { Pen } from '../pen.js';

/** What a figure is drawn from. Both pens have their origin at the actor's feet, and are mirrored so that +x is ahead. */
export interface DrawContext {
  readonly actor: ActorView;
  readonly hero: ActorView;
  readonly isTopDown: boolean;
  /** Seconds of game time, in all and since the last frame. */
  readonly time: number;
  readonly dt: number;
  /** For its body. It flashes and blinks. */
  readonly pen: Pen;
  /** For its attacks and trails. It does neither. */
  readonly effects: Pen;
}

/** The art of one actor. */
export interface Drawing {
  /** The hitboxes that its art shows. Others are drawn as plain boxes. */
  readonly hitboxes?: readonly string[];
  /** Whether the name of its state is written above it. */
  readonly labelled?: boolean;
  /** Whether its art shows its health, in place of the bar. */
  readonly showsHealth?: boolean;
  draw(context: DrawContext): void;
}
