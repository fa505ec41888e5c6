// A top-down Phaser game with no tilemap. Its walls are a static group, and its boss is a foekit kind.
import { arcadeFoes, type Foe, type Foes } from 'foekit/phaser';
import Phaser from 'phaser';
import { ANIMATIONS } from './animations.js';
import { drawArt, HEIGHT, WIDTH } from './art.js';
import { crab } from './crab.js';
import { Diver } from './diver.js';

const ROCKS = [
  { x: 170, y: 400 },
  { x: 790, y: 400 },
  { x: 480, y: 540 },
];

export class Reef extends Phaser.Scene {
  foes!: Foes;
  diver!: Diver;
  boss!: Foe;
  private marks!: Phaser.GameObjects.Graphics;
  private banner!: Phaser.GameObjects.Text;

  create(): void {
    drawArt(this);
    this.add.image(0, 0, 'seabed').setOrigin(0);
    this.marks = this.add.graphics();
    this.banner = this.add
      .text(WIDTH / 2, 340, '', { font: '32px system-ui', align: 'center' })
      .setOrigin(0.5)
      .setDepth(2);
    const rocks = this.physics.add.staticGroup();
    for (const { x, y } of ROCKS) rocks.create(x, y, 'rock');
    this.diver = new Diver(this, WIDTH / 2, 440);
    this.physics.add.collider(this.diver, rocks);

    this.foes = arcadeFoes(this, {
      hero: this.diver,
      perspective: 'top-down',
      walls: rocks,
      bounds: { left: 0, top: 0, width: WIDTH, height: HEIGHT },
      animations: {
        crab: { walk: 'crab-walk', spit: 'crab-spit', dazed: 'crab-dazed', dead: 'crab-dead' },
        claw: { rest: 'claw-rest', open: 'claw-open', shut: 'claw-shut', dead: 'claw-dead' },
      },
      bullets: { bubble: { colour: 0xff8fc7 }, spine: { texture: 'spine', rotates: true } },
      // The shield parries a claw, and sends a bullet back.
      onHit: ({ attack, damage }) => {
        if (!this.diver.isGuarding) return this.diver.hurt(damage);
        return attack === 'snap' ? 'parried' : 'reflected';
      },
      onEffect: (name, { sprite }) => this.announce(name, sprite.x, sprite.y),
    });
    this.boss = this.foes.add(crab, this.physics.add.sprite(WIDTH / 2, 190, ANIMATIONS.crabWalk.key));
    this.physics.add.collider(this.diver, this.boss.sprite.setPushable(false));
    this.input.keyboard?.on('keydown-R', () => this.scene.restart());
  }

  override update(): void {
    const { diver, boss, marks } = this;
    diver.control(this.foes);

    marks.clear();
    for (const { left, top, width, time } of this.foes.all.flatMap(({ warnings }) => warnings)) {
      const [x, y] = [left + width / 2, top + width / 2];
      marks.lineStyle(2, 0xff5d73).strokeCircle(x, y, width / 2);
      marks.fillStyle(0xff5d73, Math.min(0.1 + time / 3, 0.4)).fillCircle(x, y, width / 2);
    }
    for (let i = 0; i < diver.maxHealth; i++)
      marks.fillStyle(0xffd166, i < diver.health ? 1 : 0.2).fillCircle(34 + 24 * i, 32, 8);
    marks.fillStyle(0xf26b4e, 0.2).fillRect(WIDTH - 324, 26, 300, 12);
    marks.fillStyle(0xf26b4e).fillRect(WIDTH - 324, 26, (300 * boss.health) / boss.maxHealth, 12);
    const outcome = diver.health === 0 ? 'The crab has won' : boss.health === 0 && 'The crab is beaten';
    this.banner.setText(outcome ? `${outcome}\nPress R to start again` : '');
  }

  private announce(word: string, x: number, y: number): void {
    const text = this.add
      .text(x, y - 40, word, { font: 'bold 18px system-ui' })
      .setOrigin(0.5)
      .setDepth(2);
    this.tweens.add({ targets: text, y: y - 80, alpha: 0, duration: 700, onComplete: () => text.destroy() });
  }
}

export const config: Phaser.Types.Core.GameConfig = {
  parent: 'game',
  banner: false,
  audio: { noAudio: true },
  scale: { width: WIDTH, height: HEIGHT, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  physics: { default: 'arcade' },
  scene: Reef,
};
