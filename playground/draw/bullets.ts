import type { Rect, View } from 'foekit/world';
import { Container, Particle, ParticleContainer, Rectangle, type Renderer, Texture } from 'pixi.js';
import { BULLET_PICTURES, type BulletPicture, picturesFor } from './bullet-styles.js';
import { PALETTE } from './palette.js';
import { Pen, UNITS_PER_TILE } from './pen.js';

type Bullets = View['bullets'];

/** The size of one cell of the sprite sheet, as a multiple of a bullet's radius. */
const CELL = { width: 9, height: 4.5 };
/** A bullet's radius in the sprite sheet, in pixels. */
const SHEET_RADIUS = 32;
/** The sheet has a column for each side. */
const COLUMNS = { harmful: 0, friendly: 1 } as const;
/** The hitbox overlay's circle is one more picture. */
const HITBOX: BulletPicture = {
  name: 'hitbox',
  reach: [1.1, 1.1],
  turns: false,
  draw: (pen, colour) => pen.disc([0, 0], 1, colour).disc([0, 0], 0.72, PALETTE.night),
};
/** The heroes' own bullets are faint, so that they never hide one that hurts. */
const FRIENDLY_ALPHA = 0.6;
/** A smaller bullet is drawn at this radius, in tiles, so that it can be seen. */
const MIN_DRAWN_RADIUS = 0.06;
/** With more bullets than this on screen, those that lie on top of each other are drawn once. */
const MAX_WITHOUT_THINNING = 10_000;
const THINNING_GRID = { columns: 128, rows: 80 };

/**
 * The indices of the bullets to draw. They are those that show in an area, or in a very dense swarm, one of each style
 * in each cell of a fine grid.
 */
export function visibleBullets({ count, x, y, radius, style }: Bullets, { left, top, width, height }: Rect): number[] {
  const visible: number[] = [];
  for (let i = 0; i < count; i++) {
    const margin = radius[i] * CELL.height;
    if (x[i] > left - margin && x[i] < left + width + margin && y[i] > top - margin && y[i] < top + height + margin)
      visible.push(i);
  }
  if (visible.length <= MAX_WITHOUT_THINNING) return visible;
  const { columns, rows } = THINNING_GRID;
  const stylesInCell = new Int32Array(columns * rows);
  const cellOf = (share: number, cells: number): number => Math.min(Math.max(Math.floor(share * cells), 0), cells - 1);
  return visible.filter((i) => {
    const cell = cellOf((y[i] - top) / height, rows) * columns + cellOf((x[i] - left) / width, columns);
    const before = stylesInCell[cell];
    stylesInCell[cell] |= 1 << (style[i] % 32);
    return stylesInCell[cell] !== before;
  });
}

/** Draws bullets. They are sprites from one sheet, so all of them take one draw call. */
export class BulletLayer {
  readonly container = new ParticleContainer({
    dynamicProperties: { vertex: true, position: true, rotation: true, uvs: true, color: true },
  });
  private readonly pool: Particle[] = [];
  /** The textures by column, and then by picture. */
  private sheet: readonly Texture[][] | undefined;

  constructor(private readonly renderer: Renderer) {}

  /** With `showsHitboxes`, each bullet is drawn as the exact circle that hits. */
  draw(bullets: Bullets, screen: Rect, heroTeam: string, showsHitboxes: boolean): void {
    const { container, pool } = this;
    container.visible = bullets.count > 0;
    if (!container.visible) return;
    this.sheet ??= this.drawSheet();
    const { sheet } = this;
    const { x, y, vx, vy, radius, style, styles } = bullets;
    const looks = picturesFor(styles.map(({ name }) => name)).map((picture, i) => {
      const isFriendly = styles[i].team === heroTeam;
      return {
        isFriendly,
        texture:
          sheet[isFriendly ? COLUMNS.friendly : COLUMNS.harmful][showsHitboxes ? BULLET_PICTURES.length : picture],
        turns: BULLET_PICTURES[picture].turns,
      };
    });
    const visible = visibleBullets(bullets, screen);
    const sprites = container.particleChildren;
    sprites.length = 0;
    for (const isFriendly of [true, false]) {
      for (const i of visible) {
        const look = looks[style[i]];
        if (look.isFriendly !== isFriendly) continue;
        pool[sprites.length] ??= new Particle({ texture: look.texture, anchorX: 0.5, anchorY: 0.5 });
        const sprite = pool[sprites.length];
        const size = showsHitboxes ? radius[i] : Math.max(radius[i], MIN_DRAWN_RADIUS);
        sprite.texture = look.texture;
        sprite.x = x[i] * UNITS_PER_TILE;
        sprite.y = y[i] * UNITS_PER_TILE;
        sprite.scaleX = sprite.scaleY = (size * UNITS_PER_TILE) / SHEET_RADIUS;
        sprite.rotation = look.turns ? Math.atan2(vy[i], vx[i]) : 0;
        sprite.alpha = isFriendly ? FRIENDLY_ALPHA : 1;
        sprites.push(sprite);
      }
    }
    container.visible = sprites.length > 0;
    container.update();
  }

  private drawSheet(): Texture[][] {
    const pictures = [...BULLET_PICTURES, HITBOX];
    const colours = [PALETTE.harm, PALETTE.hero];
    const target = new Container();
    const cells = target.addChild(new Container({ scale: SHEET_RADIUS / UNITS_PER_TILE }));
    const frames = colours.map((colour, column) =>
      pictures.map(({ draw, reach: [along, across] }, row) => {
        const [x, y] = [(column + 0.5) * CELL.width, (row + 0.5) * CELL.height];
        const pen = new Pen().placeAt(x, y);
        draw(pen, colour);
        cells.addChild(pen.graphics);
        return new Rectangle(x - along, y - across, 2 * along, 2 * across).scale(SHEET_RADIUS);
      }),
    );
    const frame = new Rectangle(0, 0, colours.length * CELL.width, pictures.length * CELL.height).scale(SHEET_RADIUS);
    // Most bullets are far smaller on screen than in the sheet, and would shimmer without mipmaps.
    const { source } = this.renderer.generateTexture({
      target,
      frame,
      resolution: 1,
      antialias: true,
      textureSourceOptions: { autoGenerateMipmaps: true },
    });
    target.destroy({ children: true });
    return frames.map((column) => column.map((cell) => new Texture({ source, frame: cell })));
  }
}
