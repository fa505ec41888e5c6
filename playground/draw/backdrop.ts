import type { Level } from 'foekit/level';
import { Container, FillGradient, Graphics } from 'pixi.js';
import type { Camera } from './camera.js';
import { CAVE_LAYERS } from './cave.js';
import { drawFallingLeaves, GROVE_LAYERS, GROVE_SKY } from './grove.js';
import { noise, range, type Vector } from './maths.js';
import { blend, PALETTE } from './palette.js';
import { Pen, UNITS_PER_TILE } from './pen.js';

/** Each layer is drawn this many tiles wide, and repeated. */
const SPAN = 48;
const BELOW = 40;

interface ParallaxLayer {
  readonly strip: Container;
  /** The share of the camera's motion that the layer follows. */
  readonly parallax: number;
}

/** What is seen behind a level in side view. */
export type Landscape = 'ruins' | 'cave' | 'grove';

/** A landscape's sky from top to bottom, and its layers from back to front. The moon is drawn behind the second layer. */
interface LandscapeArt {
  readonly sky: readonly [number, number, number];
  readonly layers: readonly { readonly parallax: number; draw(pen: Pen, span: number): void }[];
  /** The moon's place as a share of the screen's width, its height in tiles, and its scale. */
  readonly moon?: { readonly across: number; readonly up: number; readonly scale: number };
  /** Draws what moves, on each frame. */
  animate?(pen: Pen, width: number, height: number, time: number): void;
}

const NIGHT_SKY = [PALETTE.night, PALETTE.dusk, PALETTE.haze] as const;
const STARS = { draw: drawStars, parallax: 0 };
const LANDSCAPES: Readonly<Record<Landscape, LandscapeArt>> = {
  ruins: {
    sky: NIGHT_SKY,
    layers: [
      STARS,
      { draw: drawHills, parallax: 0.08 },
      { draw: drawTowers, parallax: 0.2 },
      { draw: drawArcade, parallax: 0.45 },
    ],
    moon: { across: 0.7, up: 13.2, scale: 1 },
  },
  cave: { sky: NIGHT_SKY, layers: CAVE_LAYERS },
  grove: {
    sky: GROVE_SKY,
    layers: [STARS, ...GROVE_LAYERS],
    moon: { across: 0.36, up: 10.4, scale: 1.15 },
    animate: drawFallingLeaves,
  },
};

/** The sky and the layers of a landscape. Layers stand on y = 0, which is put at the bottom of the screen. */
export class Backdrop {
  readonly container = new Container();
  private readonly moon = drawMoon();
  private readonly moving = new Pen();
  private readonly drawn = new Map<Landscape, { sky: Graphics; layers: readonly ParallaxLayer[] }>();
  private landscape: Landscape | undefined;

  /** Changes the landscape. Without one, nothing is drawn. */
  show(landscape: Landscape | undefined): void {
    this.landscape = landscape;
    this.container.removeChildren();
    if (!landscape) return;
    const art = LANDSCAPES[landscape];
    const drawn = this.drawn.get(landscape) ?? {
      sky: drawSky(art.sky),
      layers: art.layers.map(({ draw, parallax }) => layer((pen) => draw(pen, SPAN), parallax)),
    };
    this.drawn.set(landscape, drawn);
    const [farthest, ...land] = drawn.layers.map(({ strip }) => strip);
    this.container.addChild(
      drawn.sky,
      farthest,
      ...(art.moon ? [this.moon.graphics] : []),
      ...land,
      this.moving.clear().graphics,
    );
  }

  draw({ left, top, width, height, pixelsPerTile }: Camera, level: Level, time: number): void {
    const drawn = this.landscape && this.drawn.get(this.landscape);
    if (!this.landscape || !drawn) return;
    const { moon, animate } = LANDSCAPES[this.landscape];
    this.container.scale.set(pixelsPerTile / UNITS_PER_TILE);
    drawn.sky.scale.set(width * UNITS_PER_TILE, height * UNITS_PER_TILE);
    if (moon) this.moon.placeAt(width * moon.across, height - moon.up).graphics.scale.set(moon.scale);
    animate?.(this.moving.clear(), width, height, time);
    const climbed = level.height - top - height;
    for (const { strip, parallax } of drawn.layers) {
      const shift = (((left * parallax) % SPAN) + SPAN) % SPAN;
      strip.position.set(-shift * UNITS_PER_TILE, (height + Math.min(climbed * parallax * 0.5, 4)) * UNITS_PER_TILE);
    }
  }
}

function drawSky(colours: LandscapeArt['sky']): Graphics {
  const colorStops = [0, 0.42, 0.75].map((offset, i) => ({ offset, color: colours[i] }));
  return new Graphics().rect(0, 0, 1, 1).fill(new FillGradient({ end: { x: 0, y: 1 }, colorStops }));
}

function layer(draw: (pen: Pen) => void, parallax: number): ParallaxLayer {
  const pen = new Pen();
  draw(pen);
  const strip = new Container();
  for (const i of range(4))
    strip.addChild(new Graphics({ context: pen.graphics.context, x: i * SPAN * UNITS_PER_TILE }));
  return { strip, parallax };
}

function drawStars(pen: Pen): void {
  for (const i of range(130))
    pen.disc(
      [noise(i, 1) * SPAN, -8 - noise(i, 2) * 26],
      0.02 + noise(i, 3) * 0.03,
      PALETTE.steel,
      0.2 + noise(i, 4) * 0.5,
    );
}

function drawMoon(): Pen {
  const pen = new Pen();
  const face = blend(PALETTE.haze, PALETTE.steel, 0.8);
  for (const ring of range(7)) pen.disc([0, 0], 2.1 + ring * ring * 0.09, PALETTE.steel, 0.016);
  pen.disc([0, 0], 1.8, face);
  for (const [x, y, radius] of [
    [-0.6, -0.5, 0.42],
    [0.55, 0.35, 0.55],
    [-0.4, 0.9, 0.24],
    [0.6, -0.85, 0.2],
  ])
    pen.disc([x, y], radius, PALETTE.haze, 0.2);
  return pen;
}

function drawHills(pen: Pen): void {
  const ridge = range(25).map(
    (i): Vector => [i * 2, -7.2 - noise(i % 24, 5) * 1.4 - 1.7 * Math.sin((i * Math.PI) / 6)],
  );
  pen.shape([...ridge, [SPAN, BELOW], [0, BELOW]], blend(PALETTE.dusk, PALETTE.haze, 0.15));
}

function drawTowers(pen: Pen): void {
  for (const i of range(12)) {
    const x = i * 4 + noise(i, 6) * 1.2;
    const width = 1.3 + noise(i, 7) * 1.3;
    const top = -5.5 - noise(i, 8) * 5.5;
    const roof: Vector[] =
      noise(i, 9) < 0.6
        ? [
            [x - 0.2, top],
            [x + width / 2, top - width * 1.4],
            [x + width + 0.2, top],
          ]
        : [
            [x, top - 0.7],
            [x + width * 0.3, top - 0.2],
            [x + width * 0.55, top - 0.6],
            [x + width, top + 0.3],
          ];
    pen.shape([[x, BELOW], [x, top], ...roof, [x + width, top + 0.3], [x + width, BELOW]], PALETTE.far);
    if (noise(i, 10) < 0.7) pen.box(x + width / 2 - 0.12, top + 0.9, 0.24, 0.6, PALETTE.haze, 0.9, 0.12);
  }
  pen.box(0, -4.4, SPAN, BELOW, PALETTE.far);
}

function drawArcade(pen: Pen): void {
  const bay = 6;
  for (const i of range(SPAN / bay)) {
    const x = i * bay;
    const stands = (n: number): boolean => [0, 1, 2, 5, 6].includes(n);
    const top = stands(i) || stands(i - 1) ? -7.4 : -4.5 - noise(i, 11) * 1.5;
    pen.shape(
      [
        [x, BELOW],
        [x, top],
        [x + 0.4, top - 0.4],
        [x + 0.9, top + 0.2],
        [x + 0.9, BELOW],
      ],
      PALETTE.near,
    );
    pen.box(x - 0.2, -2.6, 1.3, BELOW, PALETTE.near);
    if (!stands(i)) continue;
    const arch = range(13).map(
      (n): Vector => [
        x + bay - ((bay - 0.9) * (1 - Math.cos((n * Math.PI) / 12))) / 2,
        -6.6 - 2.5 * Math.sin((n * Math.PI) / 12),
      ],
    );
    const crest = range(7).map((n): Vector => [x + (n * (bay + 0.9)) / 6, -9.7 - noise(i, n) * 0.5]);
    pen.shape([[x, -6.6], ...crest, [x + bay + 0.9, -6.6], ...arch], PALETTE.near);
    pen.box(x - 0.15, -6.8, 1.2, 0.3, PALETTE.near).box(x + bay - 0.15, -6.8, 1.2, 0.3, PALETTE.near);
    for (const n of range(3)) {
      const vine = x + 2 + noise(i, n + 20) * 3;
      pen.line(
        [
          [vine, -9.2],
          [vine + 0.08, -8.4],
          [vine - 0.04, -7.9 + noise(n, i) * 1.2],
        ],
        0.07,
        PALETTE.near,
      );
    }
  }
}
