import type { Rect } from 'foekit/world';
import Phaser from 'phaser';
import { COLOURS, TILE } from './art.js';

const HEALTH = 10;
const RUN = 8 * TILE;
const JUMP = 20 * TILE;
const SLASH = { time: 0.18, every: 0.4, reach: 3 * TILE };
/** How long a press waits for its chance, and a ledge can still be jumped from. */
const GRACE = 0.1;
const CONTROLS: Record<string, string> = {
  KeyA: 'left',
  ArrowLeft: 'left',
  KeyD: 'right',
  ArrowRight: 'right',
  Space: 'jump',
  KeyW: 'jump',
  ArrowUp: 'jump',
  KeyJ: 'slash',
  KeyX: 'slash',
};

/** An ordinary Arcade sprite. Foes read its body and its `health`. */
export class Player extends Phaser.Physics.Arcade.Sprite {
  declare body: Phaser.Physics.Arcade.Body;
  readonly maxHealth = HEALTH;
  health: number;
  /** Seconds since each thing last happened. */
  private readonly since = { jumpKey: 9, slashKey: 9, floor: 9, slash: 9, hurt: 9, stride: 0 };
  private readonly held = new Set<string>();
  private readonly slashed = new Set<unknown>();

  constructor(scene: Phaser.Scene, x: number, y: number, health = HEALTH) {
    super(scene, x, y, 'player/idle/0');
    this.health = health;
    scene.physics.add.existing(scene.add.existing(this));
    const [width, height] = [0.75 * TILE, 1.75 * TILE];
    this.setOrigin(0.5, 1)
      .setDepth(1)
      .setMaxVelocity(RUN * 2, 26 * TILE);
    this.body.setSize(width, height).setOffset((this.width - width) / 2, this.height - height);

    const letGo = (): void => this.held.clear();
    scene.game.events.on('blur', letGo);
    this.once('destroy', () => scene.game.events.off('blur', letGo));
    scene.input.keyboard?.on('keyup', ({ code }: KeyboardEvent) => this.held.delete(CONTROLS[code]));
    scene.input.keyboard?.on('keydown', ({ code, repeat }: KeyboardEvent) => {
      this.held.add(CONTROLS[code]);
      if (CONTROLS[code] === 'jump' && !repeat) this.since.jumpKey = 0;
      if (CONTROLS[code] === 'slash') this.since.slashKey = 0;
    });
  }

  get facing(): number {
    return this.flipX ? -1 : 1;
  }

  /** How far through a slash he is, from 0 to 1. Beyond 1, he is not slashing. */
  get swing(): number {
    return this.since.slash / SLASH.time;
  }

  step(seconds: number): void {
    const { body, since, held } = this;
    for (const key of Object.keys(since) as (keyof typeof since)[]) since[key] += seconds;
    if (body.blocked.down && body.velocity.y === 0) since.floor = 0;
    // A hit throws him, and he steers again a moment later.
    if (since.hurt < 0.2) return;
    const steering = this.health > 0 ? Number(held.has('right')) - Number(held.has('left')) : 0;
    body.setVelocityX(steering * RUN);
    if (this.health === 0) return;
    if (steering !== 0 && this.swing > 1) this.setFlipX(steering < 0);
    if (since.jumpKey <= GRACE && since.floor <= GRACE) {
      body.setVelocityY(-JUMP);
      since.jumpKey = since.floor = GRACE * 2;
    }
    if (since.slashKey <= GRACE && since.slash >= SLASH.every) {
      since.slash = 0;
      this.slashed.clear();
    }
  }

  /** Whether his blade meets a target's box now. It meets each target once in a slash. */
  slashes(target: unknown, { left, top, width, height }: Rect): boolean {
    const { center, bottom } = this.body;
    const from = this.flipX ? center.x - SLASH.reach : center.x;
    const meets =
      left < from + SLASH.reach && from < left + width && top < bottom && bottom - SLASH.reach < top + height;
    if (this.swing > 1 || !meets || this.slashed.has(target)) return false;
    this.slashed.add(target);
    return true;
  }

  /** Returns whether he could be hit. */
  hurt(damage: number, fromX: number): boolean {
    if (this.since.hurt < 1) return false;
    this.health = Math.max(this.health - damage, 0);
    this.since.hurt = 0;
    this.body.setVelocity((this.x < fromX ? -1 : 1) * RUN * 1.2, -JUMP / 2);
    if (!matchMedia('(prefers-reduced-motion)').matches) this.scene.cameras.main.shake(120, 0.004);
    return true;
  }

  show(): void {
    const { since, body } = this;
    let pose = body.velocity.x === 0 ? 'idle/0' : `run/${Math.floor(since.stride * 16) % 8}`;
    if (since.floor > GRACE) pose = 'jump/0';
    if (this.swing <= 1) pose = `slash/${Math.min(Math.floor(this.swing * 3), 2)}`;
    this.setTexture(`player/${this.health > 0 ? pose : 'dead/0'}`);
    this.setTint(since.hurt < 0.2 ? COLOURS.harm : 0xffffff);
    this.setAlpha(since.hurt < 1 && since.hurt % 0.16 > 0.08 ? 0.45 : 1);
  }
}
