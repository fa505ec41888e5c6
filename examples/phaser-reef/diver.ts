import type { Foes } from 'foekit/phaser';
import Phaser from 'phaser';

const SPEED = 190;
const REACH = 44;

/** The player, who is an ordinary Arcade sprite with ordinary animations. Foes read its body and its `health`. */
export class Diver extends Phaser.Physics.Arcade.Sprite {
  readonly maxHealth = 6;
  health = this.maxHealth;
  private isRecovering = false;
  private nextGuardAt = 0;
  private readonly keys: Record<string, Phaser.Input.Keyboard.Key>;

  constructor(scene: Phaser.Scene, x: number, y: number) {
    super(scene, x, y, 'diver-swim', 0);
    scene.physics.add.existing(scene.add.existing(this));
    this.setBodySize(20, 20).setCollideWorldBounds(true).setAngle(-90).setDepth(1);
    this.keys = scene.input.keyboard?.addKeys('W,A,S,D,J,K') as Diver['keys'];
  }

  get isGuarding(): boolean {
    return this.anims.isPlaying && this.anims.getName() === 'diver-guard';
  }

  control(foes: Foes): void {
    const { W, A, S, D, J, K } = this.keys;
    this.setVelocity(0, 0);
    if (this.health === 0 || (this.anims.isPlaying && this.anims.getName() !== 'diver-swim')) return;

    const way = new Phaser.Math.Vector2(Number(D.isDown) - Number(A.isDown), Number(S.isDown) - Number(W.isDown));
    if (way.length() > 0) this.setRotation(way.angle());
    way.setLength(SPEED);
    this.setVelocity(way.x, way.y).play('diver-swim', true);

    if (Phaser.Input.Keyboard.JustDown(K) && this.scene.time.now >= this.nextGuardAt) {
      this.play('diver-guard');
      this.nextGuardAt = this.scene.time.now + 900;
    } else if (Phaser.Input.Keyboard.JustDown(J)) {
      this.play('diver-stab');
      const tip = way.setToPolar(this.rotation, REACH).add(this);
      foes.strike({ left: tip.x - 22, top: tip.y - 22, width: 44, height: 44 }, { damage: 2, tags: ['trident'] });
    }
  }

  /** Returns whether the diver could be hit. */
  hurt(damage: number): boolean {
    if (this.isRecovering) return false;
    this.health = Math.max(this.health - damage, 0);
    this.isRecovering = true;
    this.setAlpha(0.45);
    if (this.health > 0) this.scene.time.delayedCall(1000, this.recover, [], this);
    return true;
  }

  private recover(): void {
    this.isRecovering = false;
    this.setAlpha(1);
  }
}
