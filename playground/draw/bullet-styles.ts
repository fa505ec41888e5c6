// The pictures of bullets. Each is drawn pointing right, and its solid body covers the circle of radius 1 that hits.
import { circle, outline } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';

export interface BulletPicture {
  readonly name: string;
  /** Half the picture's width and height, as multiples of the bullet's radius. */
  readonly reach: readonly [along: number, across: number];
  /** Whether the picture turns to point along the bullet's path. */
  readonly turns: boolean;
  draw(pen: Pen, colour: number): void;
}

const { white, night } = PALETTE;

/** A darker rim keeps each bullet distinct where many overlap. */
export const BULLET_PICTURES: readonly BulletPicture[] = [
  {
    name: 'orb',
    reach: [1.6, 1.6],
    turns: false,
    draw: (pen, colour) =>
      pen
        .glow([0, 0], 1.55, colour, 0.4)
        .disc([0, 0], 1.14, shaded(colour, 0.45))
        .disc([0, 0], 1, colour)
        .disc([0, 0], 0.72, blend(colour, white, 0.5))
        .disc([0, 0], 0.54, white),
  },
  {
    name: 'pellet',
    reach: [1.4, 1.4],
    turns: false,
    draw: (pen, colour) =>
      pen
        .disc([0, 0], 1.32, shaded(colour, 0.3))
        .disc([0, 0], 1.05, colour)
        .disc([0, 0], 0.55, blend(colour, white, 0.7)),
  },
  {
    name: 'needle',
    reach: [3.4, 1.5],
    turns: true,
    draw: (pen, colour) =>
      pen
        .shape(outline(2.7, 0, 0.2, -1.45, -3.3, 0, 0.2, 1.45), night, 0.85)
        .shape(outline(2.2, 0, 0.2, -1.12, -2.8, 0, 0.2, 1.12), blend(colour, white, 0.12))
        .shape(outline(1.5, 0, 0.2, -0.5, -1.7, 0, 0.2, 0.5), white),
  },
  {
    name: 'seeker',
    reach: [3.6, 1.7],
    turns: true,
    draw: (pen, colour) =>
      pen
        .shape(outline(-0.4, -0.8, -3.5, 0, -0.4, 0.8), colour, 0.5)
        .shape(outline(2.1, 0, -1.6, -1.65, -1.1, 0, -1.6, 1.65), shaded(colour, 0.45))
        .shape(outline(1.8, 0, -1.3, -1.35, -0.8, 0, -1.3, 1.35), colour)
        .disc([0, 0], 1, colour)
        .shape(outline(1, 0, -0.6, -0.6, -0.3, 0, -0.6, 0.6), white),
  },
  {
    name: 'bolt',
    reach: [4, 1.2],
    turns: true,
    draw: (pen, colour) =>
      pen
        .shape(outline(0, -0.9, -3.9, 0, 0, 0.9), colour, 0.45)
        .oval([-0.3, 0], 1.5, 0.8, colour)
        .oval([0, 0], 0.9, 0.35, blend(colour, white, 0.7)),
  },
  {
    name: 'ring',
    reach: [1.4, 1.4],
    turns: false,
    draw: (pen, colour) =>
      pen
        .disc([0, 0], 1.25, shaded(colour, 0.7))
        .line(circle([0, 0], 0.8), 0.48, colour)
        .line(circle([0, 0], 0.72), 0.16, white),
  },
  {
    name: 'star',
    reach: [1.8, 1.8],
    turns: true,
    draw: (pen, colour) =>
      pen
        .star([0, 0], 5, 1.75, 1.15, 0, night, 0.85)
        .star([0, 0], 5, 1.42, 0.92, 0, colour)
        .star([0, 0], 5, 0.75, 0.42, 0, white),
  },
];

/** The pictures for styles that have none of their own. */
const SPARE_PICTURES = ['orb', 'ring', 'star', 'pellet', 'needle'];

/**
 * The index of the picture for each style's name. Names without a picture take turns among the spare pictures, so that
 * they can be told apart.
 */
export function picturesFor(names: readonly string[]): number[] {
  const indexOf = (name: string): number => BULLET_PICTURES.findIndex((picture) => picture.name === name);
  const others = [...new Set(names)].filter((name) => indexOf(name) < 0);
  const unused = SPARE_PICTURES.filter((name) => !names.includes(name));
  const spares = unused.length > 0 ? unused : SPARE_PICTURES;
  return names.map((name) => indexOf(others.includes(name) ? spares[others.indexOf(name) % spares.length] : name));
}
