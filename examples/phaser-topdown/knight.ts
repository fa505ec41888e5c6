import Phaser from 'phaser';
import { Progress } from './progress.js';

const SPEED = 84;
const SLASH_REACH = 14;
const SLASH_MS = 320;
const SAFE_MS = 900;

/** The player. */
export class Knight extends Phaser.Physics.Arcade.Sprite {
  declare body: Phaser.Physics.Arcade.Body;
  readonly #keys: Record<'W' | 'A' | 'S' | 'D' | 'SPACE', Phaser.Input.Keyboard.Key>;
  readonly #facing = new Phaser.Math.Vector2(1, 0);
  #canSlash = true;
  #isSafe = false;

  constructor(scene: Phaser.Scene, x: number, y: number) {
    super(scene, x, y, 'knight');
    scene.add.existing(this);
    scene.physics.add.existing(this);
    this.setDepth(2).body.setSize(10, 12);
    this.#keys = scene.input.keyboard?.addKeys('W,A,S,D,SPACE') as never;
  }

  get isSlashing(): boolean {
    return !this.#canSlash;
  }

  override update(): void {
    const { W, A, S, D, SPACE } = this.#keys;
    const way = new Phaser.Math.Vector2(+D.isDown - +A.isDown, +S.isDown - +W.isDown).normalize();
    const speed = this.#canSlash ? SPEED : SPEED / 2;
    this.setVelocity(way.x * speed, way.y * speed);
    if (way.length() === 0) this.stop();
    else {
      this.#facing.copy(way);
      this.setFlipX(way.x < 0).play('knight-walk', true);
    }
    if (Phaser.Input.Keyboard.JustDown(SPACE) && this.#canSlash) this.#slash();
  }

  hurt(): void {
    if (this.#isSafe || Progress.instance.hearts === 0) return;
    this.#isSafe = true;
    Progress.instance.hearts--;
    this.scene.cameras.main.shake(120, 0.008);
    this.scene.tweens.add({
      targets: this,
      alpha: 0.2,
      duration: SAFE_MS / 6,
      yoyo: true,
      repeat: 2,
      onComplete: () => {
        this.#isSafe = false;
      },
    });
  }

  #slash(): void {
    const { scene } = this;
    const [x, y] = [this.x + this.#facing.x * SLASH_REACH, this.y + this.#facing.y * SLASH_REACH];
    this.#canSlash = false;
    scene.time.delayedCall(SLASH_MS, () => {
      this.#canSlash = true;
    });
    const arc = scene.add.arc(x, y, 10, -80, 80, false, 0xeef0e6).setRotation(this.#facing.angle()).setDepth(3);
    scene.tweens.add({ targets: arc, alpha: 0, duration: 160, onComplete: () => arc.destroy() });
    this.emit('slash', new Phaser.Geom.Circle(x, y, 10));
  }
}
