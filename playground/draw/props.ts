import type { PropView } from 'foekit/world';
import { Container, Rectangle, type Renderer, Sprite, Text, Texture } from 'pixi.js';
import { clamp, noise, range } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import { Pen, UNITS_PER_TILE } from './pen.js';

const LABEL_SCALE = 0.25;
/** A smaller crate has no room for a label. */
const MIN_LABELLED_SIZE = 1.5;
const ASLEEP_TINT = 0x8890b8;

interface PropSprite {
  readonly container: Container;
  /** A key made of everything that the prop's picture depends on. */
  readonly appearance: string;
}

/** Draws the rigid props. Each prop is drawn once, and after that only moved. */
export class PropLayer {
  readonly container = new Container();
  private readonly shown = new Map<number, PropSprite>();
  private readonly pictures = new Map<string, Texture>();

  constructor(private readonly renderer: Renderer) {}

  draw(props: readonly PropView[], marksSleep: boolean): void {
    const appearance = new Map(props.map((prop) => [prop.id, appearanceOf(prop)]));
    for (const [id, shown] of this.shown) {
      if (appearance.get(id) === shown.appearance) continue;
      shown.container.destroy({ children: true });
      this.shown.delete(id);
    }
    for (const prop of props) {
      const shown = this.shown.get(prop.id) ?? {
        container: this.container.addChild(prop.piece ? this.pieceOf(prop, prop.piece) : wholeOf(prop)),
        appearance: appearanceOf(prop),
      };
      this.shown.set(prop.id, shown);
      const { container } = shown;
      container.position.set(prop.x * UNITS_PER_TILE, prop.y * UNITS_PER_TILE);
      container.rotation = prop.angle;
      container.alpha = prop.opacity;
      container.tint = marksSleep && prop.asleep ? ASLEEP_TINT : PALETTE.white;
    }
  }

  private pieceOf(prop: PropView, { column, row, of }: NonNullable<PropView['piece']>): Sprite {
    const whole = { ...prop, width: prop.width * of, height: prop.height * of };
    const [width, height] = [prop.width * UNITS_PER_TILE, prop.height * UNITS_PER_TILE];
    const key = `${prop.kind} ${whole.width} ${whole.height} ${of}`;
    const textureOf = (name: string, make: () => Texture): Texture => {
      if (!this.pictures.has(name)) this.pictures.set(name, make());
      return this.pictures.get(name) as Texture;
    };
    const { source } = textureOf(key, () => {
      const { graphics } = drawProp(new Pen(), whole);
      const frame = new Rectangle((-width * of) / 2, (-height * of) / 2, Math.ceil(width * of), Math.ceil(height * of));
      const resolution = Math.min(2, 1024 / Math.max(frame.width, frame.height));
      const texture = this.renderer.generateTexture({ target: graphics, frame, resolution, antialias: true });
      graphics.destroy();
      return texture;
    });
    const frame = new Rectangle(column * width, row * height, width, height);
    return new Sprite({
      texture: textureOf(`${key} ${column} ${row}`, () => new Texture({ source, frame })),
      anchor: 0.5,
    });
  }
}

function appearanceOf({ kind, width, height, mass, mode, held, piece }: PropView): string {
  return [kind, width, height, mass, mode, held, piece?.column, piece?.row].join();
}

function wholeOf(prop: PropView): Container {
  const { kind, width, height, mass, mode, held } = prop;
  const pen = drawProp(new Pen(), prop);
  const container = new Container();
  container.addChild(pen.graphics);
  if (held)
    pen.frame(-width / 2, -height / 2, width, height, 0.08, PALETTE.hero, 1, prop.shape === 'ball' ? width / 2 : 0.06);
  if (kind !== 'crate' || Math.min(width, height) < MIN_LABELLED_SIZE) return container;

  const label = (text: string, fontSize: number, y: number): void => {
    const style = { fontFamily: 'Georgia, serif', fontWeight: 'bold', fontSize, fill: PALETTE.bone } as const;
    container.addChild(new Text({ text, style, anchor: 0.5, scale: LABEL_SCALE, y: y * UNITS_PER_TILE }));
  };
  pen.disc([0, 0], 0.42, PALETTE.stoneDeep, 0.85);
  label(String(Number(mass.toPrecision(2))), 96, 0);
  if (mode === 'dynamic' || held) return container;
  pen.box(-0.85, 0.46, 1.7, 0.42, PALETTE.stoneDeep, 0.85, 0.1);
  label(mode, 56, 0.66);
  return container;
}

/** Draws a prop about its centre. */
type PropPainter = (pen: Pen, prop: PropView) => void;

const HEAVY = 10;

const crate: PropPainter = (pen, { width, height, mass }) => {
  const wood = shaded(blend(PALETTE.wood, PALETTE.flame, 0.18), 0.5 * clamp((mass - 1) / (HEAVY - 1), 0, 1));
  const [left, top] = [-width / 2, -height / 2];
  const beam = Math.min(width, height) * 0.13;
  pen.box(left, top, width, height, shaded(wood, 0.7), 1, 0.05);
  for (const i of range(4))
    pen.box(
      left + (i * width) / 4 + 0.02,
      top + 0.05,
      width / 4 - 0.04,
      height - 0.1,
      shaded(wood, 0.3 + noise(i, mass) * 0.12),
    );
  const inner = [width / 2 - beam / 2 - 0.02, height / 2 - beam / 2 - 0.02] as const;
  pen.line(
    [
      [-inner[0], inner[1]],
      [inner[0], -inner[1]],
    ],
    beam * 0.9,
    shaded(wood, 0.12),
  );
  pen.frame(-inner[0], -inner[1], 2 * inner[0], 2 * inner[1], beam, wood);
  for (const x of [-1, 1])
    for (const y of [-1, 1]) pen.disc([x * inner[0], y * inner[1]], beam * 0.22, shaded(PALETTE.steel, 0.2));
};

const block: PropPainter = (pen, { width, height }) => {
  const stone = blend(PALETTE.haze, PALETTE.cloak, 0.35);
  const [x, y] = [width / 2, height / 2];
  const bevel = Math.min(x, y) * 0.16;
  pen.box(-x, -y, width, height, shaded(stone, 0.4));
  pen.shape(
    [
      [-x, y],
      [-x, -y],
      [x, -y],
    ],
    blend(stone, PALETTE.steel, 0.4),
  );
  pen.box(-x + bevel, -y + bevel, width - 2 * bevel, height - 2 * bevel, stone);
  pen.star([0, 0], 4, Math.min(x, y) * 0.62, Math.min(x, y) * 0.24, 0, PALETTE.steel, 0.85);
  pen.disc([0, 0], bevel, shaded(stone, 0.5));
  for (const crack of [
    [
      [-0.55, -0.95],
      [-0.4, -0.6],
      [-0.55, -0.42],
      [-0.3, -0.25],
    ],
    [
      [0.95, 0.4],
      [0.6, 0.48],
      [0.5, 0.3],
      [0.28, 0.32],
    ],
    [
      [-0.35, 0.95],
      [-0.45, 0.65],
      [-0.3, 0.5],
    ],
  ])
    pen.line(
      crack.map(([across, down]) => [across * x, down * y]),
      0.045,
      PALETTE.stoneDeep,
    );
};

const plainBall: PropPainter = (pen, { width }) => {
  const radius = width / 2;
  pen
    .disc([0, 0], radius, shaded(PALETTE.hero, 0.45))
    .disc([-radius * 0.08, -radius * 0.08], radius * 0.8, PALETTE.hero)
    .disc([-radius * 0.3, -radius * 0.3], radius * 0.22, PALETTE.white, 0.85);
};

const plainBox: PropPainter = (pen, { width, height }) => {
  const edge = Math.min(0.08, width / 4, height / 4);
  pen
    .box(-width / 2, -height / 2, width, height, PALETTE.steel, 1, edge)
    .box(-width / 2 + edge, -height / 2 + edge, width - 2 * edge, height - 2 * edge, PALETTE.haze);
};

const PICTURES = new Map(Object.entries({ crate, block }));

function drawProp(pen: Pen, prop: PropView): Pen {
  (prop.shape === 'ball' ? plainBall : (PICTURES.get(prop.kind) ?? plainBox))(pen, prop);
  return pen;
}
