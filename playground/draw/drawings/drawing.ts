import type { ActorView } from 'foekit/world';
import type { Pen } from '../pen.js';

/**
 * What a drawing is given on each frame. Both pens have their origin at the actor's feet, and are mirrored so that +x
 * is ahead.
 */
export interface DrawContext {
  readonly actor: ActorView;
  readonly hero: ActorView;
  /** The colour of the actor's attacks. Each hero has its own. */
  readonly colour: number;
  readonly isTopDown: boolean;
  /** The total game time, in seconds. */
  readonly time: number;
  /** The game time since the last frame, in seconds. */
  readonly dt: number;
  /** The pen for the body, which flashes when hit and blinks while invulnerable. */
  readonly pen: Pen;
  /** The pen for attacks and trails, which neither flash nor blink. */
  readonly effects: Pen;
}

/** The art of one actor. */
export interface Drawing {
  /** The names of the hitboxes that the art shows. Other hitboxes are drawn as plain shapes. */
  readonly hitboxes?: readonly string[];
  /** Whether the name of the actor's state is written above the actor. */
  readonly labelled?: boolean;
  /** Whether the art shows the actor's health, so that no health bar is needed. */
  readonly showsHealth?: boolean;
  /** Whether the art is centred on the actor's position, as a flying thing is from above, and does not stand on it. */
  readonly isCentred?: boolean;
  /** Whether the art shows the actor's defences and weak points, so that they need no markers. */
  readonly showsDefences?: boolean;
  /** The colour of the actor's wind-up, if it is not the usual one. */
  cueColour?(actor: ActorView): number | undefined;
  draw(context: DrawContext): void;
}
