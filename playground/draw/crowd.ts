import type { ActorView } from 'foekit/world';
import { Container, Particle, ParticleContainer, Rectangle, type Renderer, Texture } from 'pixi.js';
import { kindSheets } from '../art/kind-sheets.js';
import { drawChaser, POSES, RUN_FRAMES } from './drawings/chaser.js';
import { noise } from './maths.js';
import { blend, PALETTE } from './palette.js';
import { Pen, UNITS_PER_TILE } from './pen.js';

/** The size of one cell of the sprite sheet, in tiles, and the position of the feet as shares of that size. */
const CELL = { width: 1.25, height: 1, x: 0.5, y: 0.8 };
/** The width of body that the pictures were drawn for. */
const DRAWN_WIDTH = 0.5;
const RUN_FRAMES_PER_SECOND = 16;
/** An actor that is slower than this is only being pushed, so it is drawn standing. */
const MIN_RUN_SPEED = 0.5;
const MARK = POSES.indexOf('mark');
const BODY_TINTS = [0, 0.12, 0.24].map((shade) => blend(PALETTE.white, PALETTE.moss, shade));

/** Draws creatures that come in thousands. They are sprites from one sheet, so all of them take one draw call. */
export class CrowdLayer {
  readonly container = new ParticleContainer({
    dynamicProperties: { vertex: true, position: true, uvs: true, color: true },
  });
  private readonly pool: Particle[] = [];
  private pictures: readonly Texture[] | undefined;

  constructor(private readonly renderer: Renderer) {}

  static handles({ tags, kind }: ActorView): boolean {
    return tags.includes('chaser') && !kindSheets.of(kind);
  }

  draw(actors: readonly ActorView[], time: number): void {
    const { container } = this;
    container.visible = actors.length > 0;
    if (!container.visible) return;
    container.particleChildren.length = 0;
    const living = actors.filter(({ health }) => health > 0).sort((a, b) => a.y - b.y);
    for (const actor of actors) if (actor.health === 0) this.addBody(actor, POSES.indexOf('dead'));
    for (const actor of living) if (actor.telegraph || actor.attack) this.addMark(actor);
    for (const actor of living) this.addBody(actor, frameOf(actor, time));
    container.update();
  }

  private addBody({ id, x, y, width, facing, clips, health }: ActorView, frame: number): void {
    const sprite = this.add(frame, x, y, width / DRAWN_WIDTH);
    sprite.scaleX *= facing;
    sprite.tint = BODY_TINTS[id % BODY_TINTS.length];
    sprite.alpha = health > 0 ? 1 : Math.min(Math.max(2 - (clips[0]?.time ?? 0) / 2, 0), 1);
  }

  /** Marks where the actor's bite lands, during the wind-up and the attack. */
  private addMark({ x, y, width, gaze, attack }: ActorView): void {
    const size = width / DRAWN_WIDTH;
    const sprite = this.add(MARK, x + gaze.x * 0.65 * size, y + (gaze.y * 0.65 + 0.3) * size, size);
    sprite.tint = attack ? PALETTE.harm : PALETTE.warning;
    sprite.alpha = attack ? 1 : 0.6;
  }

  private add(frame: number, x: number, y: number, size: number): Particle {
    const { particleChildren } = this.container;
    this.pictures ??= this.drawSheet();
    const texture = this.pictures[frame];
    this.pool[particleChildren.length] ??= new Particle({ texture, anchorX: CELL.x, anchorY: CELL.y });
    const sprite = this.pool[particleChildren.length];
    sprite.texture = texture;
    sprite.x = x * UNITS_PER_TILE;
    sprite.y = y * UNITS_PER_TILE;
    sprite.scaleX = sprite.scaleY = size;
    particleChildren.push(sprite);
    return sprite;
  }

  private drawSheet(): Texture[] {
    const [width, height] = [CELL.width * UNITS_PER_TILE, CELL.height * UNITS_PER_TILE];
    const target = new Container();
    POSES.forEach((_, i) => {
      target.addChild(drawChaser(new Pen(), i).placeAt((i + CELL.x) * CELL.width, CELL.y * CELL.height).graphics);
    });
    const frame = new Rectangle(0, 0, width * POSES.length, height);
    const { source } = this.renderer.generateTexture({ target, frame, resolution: 2, antialias: true });
    target.destroy({ children: true });
    return POSES.map((_, i) => new Texture({ source, frame: new Rectangle(i * width, 0, width, height) }));
  }
}

function frameOf({ id, vx, vy, attack, telegraph }: ActorView, time: number): number {
  if (attack || telegraph) return POSES.indexOf(attack ? 'bite' : 'crouch');
  if (Math.hypot(vx, vy) < MIN_RUN_SPEED) return POSES.indexOf('stand');
  return Math.floor(time * RUN_FRAMES_PER_SECOND + noise(id) * RUN_FRAMES) % RUN_FRAMES;
}
