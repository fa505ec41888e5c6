import type { Rect, View } from 'foekit/world';
import { Container, Particle, ParticleContainer, Rectangle, type Renderer, Texture } from 'pixi.js';
import { visibleBullets } from './bullet-culling.js';
import { BULLET_PICTURES, type BulletPicture, picturesFor } from './bullet-styles.js';
import { PALETTE } from './palette.js';
import { Pen, UNITS_PER_TILE } from './pen.js';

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

/** Draws bullets. They are sprites from one sheet, so all of them take one draw call. */
export class BulletLayer {
  readonly container = new ParticleContainer({
    dynamicProperties: { vertex: true, position: true, rotation: true, uvs: true, color: true },
  });
  private readonly pool: Particle[] = [];
  /** The textures by column, and then by picture. */
  private sheet: readonly Texture[][] | undefined;

  constructor(private readonly renderer: Renderer) {}

  /** Makes the next frame draw the sprite sheet again. The sheet is lost along with the WebGL context. */
  discardSheet(): void {
    this.sheet = undefined;
  }

  /** With `showsHitboxes`, each bullet is drawn as the exact circle that hits. */
  draw(bullets: View['bullets'], screen: Rect, heroTeam: string, showsHitboxes: boolean): void {
    const { container, pool } = this;
    container.visible = bullets.count > 0;
    if (!container.visible) return;
    this.sheet ??= this.drawSheet();
    const { sheet } = this;
    container.texture = sheet[0][0];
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
