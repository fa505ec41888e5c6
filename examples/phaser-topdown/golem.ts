import Phaser from 'phaser';
import type { Knight } from './knight.js';

type Move = 'slam' | 'charge' | 'embers';

export interface GolemSettings {
  /** How many slashes it takes. */
  readonly health: number;
  /** How long it warns of each attack, in milliseconds. */
  readonly windUp: number;
}

const WALK_SPEED = 30;
const CHARGE_SPEED = 210;
const EMBER_SPEED = 100;
const SLAM_RADIUS = 36;
const STOP_DISTANCE = 28;
const WARNING = 0xff5a4d;

/** The boss. It walks at the knight, warns of one of three attacks, makes the attack, and rests. */
export class Golem extends Phaser.Physics.Arcade.Sprite {
  declare body: Phaser.Physics.Arcade.Body;
  readonly maxHealth: number;
  health: number;
  /** The attack that it is warning of. */
  warning: Move | undefined;
  /** The attack that it is making. */
  move: Move | undefined;
  readonly embers: Phaser.Physics.Arcade.Group;
  readonly #knight: Knight;
  readonly #windUp: number;
  #isWalking = false;
  #aim = 0;

  constructor(scene: Phaser.Scene, x: number, y: number, knight: Knight, { health, windUp }: GolemSettings) {
    super(scene, x, y, 'golem');
    scene.add.existing(this);
    scene.physics.add.existing(this);
    this.setDepth(1).body.setSize(22, 24);
    this.maxHealth = health;
    this.health = health;
    this.embers = scene.physics.add.group();
    this.#knight = knight;
    this.#windUp = windUp;
    this.#walk();
  }

  override update(): void {
    const isClose = Phaser.Math.Distance.BetweenPoints(this, this.#knight) < STOP_DISTANCE;
    if (this.#isWalking) this.scene.physics.moveToObject(this, this.#knight, isClose ? 0 : WALK_SPEED);
    if (this.move === 'charge' && this.scene.physics.overlap(this, this.#knight)) this.#knight.hurt();
  }

  /** Its stone turns the blade, except while it rests after an attack. */
  hurt(): void {
    if (this.health <= 0 || this.#isWalking || this.warning) return;
    this.health--;
    const number = this.scene.add.text(this.x, this.y - 20, '-1', { fontSize: 10 }).setDepth(4);
    this.scene.tweens.add({ targets: number, y: '-=12', alpha: 0, duration: 500, onComplete: () => number.destroy() });
    if (this.health > 0) return;
    this.scene.tweens.add({ targets: this, alpha: 0, scale: 1.4, duration: 800 });
    this.emit('fallen');
  }

  #after(delay: number, next: () => void): void {
    this.scene.time.delayedCall(delay, () => this.health > 0 && next());
  }

  #walk(): void {
    this.#isWalking = true;
    this.clearTint().play('golem-walk');
    this.#after(Phaser.Math.Between(700, 1300), () => this.#warn());
  }

  #warn(): void {
    const { add, tweens } = this.scene;
    const isNear = Phaser.Math.Distance.BetweenPoints(this, this.#knight) < SLAM_RADIUS + 8;
    const move = Phaser.Math.RND.pick<Move>(isNear ? ['slam', 'slam', 'charge', 'embers'] : ['charge', 'embers']);
    this.#isWalking = false;
    this.warning = move;
    this.#aim = Phaser.Math.Angle.BetweenPoints(this, this.#knight);
    this.setVelocity(0).stop();
    const signs = {
      slam: () => add.circle(this.x, this.y, SLAM_RADIUS, WARNING),
      charge: () => add.rectangle(this.x, this.y, 130, 24, WARNING).setOrigin(0, 0.5).setRotation(this.#aim),
      embers: () => add.star(this.x, this.y, 8, 14, 26, 0xff9a4d),
    };
    const sign = signs[move]().setAlpha(0.15);
    tweens.add({ targets: sign, alpha: 0.55, duration: this.#windUp, onComplete: () => sign.destroy() });
    this.#after(this.#windUp, () => this.#attack(move));
  }

  #attack(move: Move): void {
    const { physics, cameras } = this.scene;
    this.warning = undefined;
    this.move = move;
    if (move === 'charge') physics.velocityFromRotation(this.#aim, CHARGE_SPEED, this.body.velocity);
    else if (move === 'slam') {
      cameras.main.shake(150, 0.01);
      if (Phaser.Math.Distance.BetweenPoints(this, this.#knight) < SLAM_RADIUS) this.#knight.hurt();
    } else {
      for (const turn of [-0.5, 0, 0.5]) {
        const ember = this.embers.create(this.x, this.y, 'ember').setDepth(3);
        physics.velocityFromRotation(this.#aim + turn, EMBER_SPEED, ember.body.velocity);
      }
    }
    this.#after(move === 'charge' ? 600 : 150, () => this.#rest());
  }

  #rest(): void {
    this.move = undefined;
    this.setVelocity(0).setTint(0x8fa0d8);
    this.#after(1100, () => this.#walk());
  }
}
