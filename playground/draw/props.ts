import type { PropView } from 'foekit/world';
import { Container, Rectangle, type Renderer, Sprite, Text, Texture } from 'pixi.js';
import { PALETTE } from './palette.js';
import { Pen, UNITS_PER_TILE } from './pen.js';
import { drawProp } from './prop-pictures.js';

const LABEL_SCALE = 0.25;
/** A crate any smaller has no room for a label. */
const LABELLED_FROM = 1.5;
const ASLEEP_TINT = 0x8890b8;

interface Shown {
  readonly container: Container;
  /** All that its picture depends on. */
  readonly looks: string;
}

/** The rigid props on the stage. Each is drawn once, and then only moved. */
export class PropLayer {
  readonly container = new Container();
  private readonly shown = new Map<number, Shown>();
  private readonly pictures = new Map<string, Texture>();

  constructor(private readonly renderer: Renderer) {}

  draw(props: readonly PropView[], marksSleep: boolean): void {
    const looks = new Map(props.map((prop) => [prop.id, looksOf(prop)]));
    for (const [id, shown] of this.shown) {
      if (looks.get(id) === shown.looks) continue;
      shown.container.destroy({ children: true });
      this.shown.delete(id);
    }
    for (const prop of props) {
      const shown = this.shown.get(prop.id) ?? {
        container: this.container.addChild(prop.piece ? this.pieceOf(prop, prop.piece) : wholeOf(prop)),
        looks: looksOf(prop),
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

function looksOf({ kind, width, height, mass, mode, held, piece }: PropView): string {
  return [kind, width, height, mass, mode, held, piece?.column, piece?.row].join();
}

function wholeOf(prop: PropView): Container {
  const { kind, width, height, mass, mode, held } = prop;
  const pen = drawProp(new Pen(), prop);
  const container = new Container();
  container.addChild(pen.graphics);
  if (held)
    pen.frame(-width / 2, -height / 2, width, height, 0.08, PALETTE.hero, 1, prop.shape === 'ball' ? width / 2 : 0.06);
  if (kind !== 'crate' || Math.min(width, height) < LABELLED_FROM) return container;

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
