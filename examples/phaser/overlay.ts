import type { Foe } from 'foekit/phaser';
import type Phaser from 'phaser';
import { COLOURS, TILE } from './art.js';
import type { Player } from './player.js';

/** What is drawn over the sprites: wind-ups, attacks, sparks, health and the outcome. */
export class Overlay {
  private readonly marks: Phaser.GameObjects.Graphics;
  private readonly bars: Phaser.GameObjects.Graphics;
  private readonly banner: Phaser.GameObjects.Text;

  constructor(private readonly scene: Phaser.Scene) {
    const style = { fontFamily: 'system-ui, sans-serif', fontSize: 44, color: '#eef0e6', align: 'center' };
    this.marks = scene.add.graphics().setDepth(2);
    this.bars = scene.add.graphics().setDepth(3).setScrollFactor(0);
    this.banner = scene.add.text(scene.scale.width / 2, 7 * TILE, '', style).setDepth(3);
    this.banner.setOrigin(0.5).setScrollFactor(0).setShadow(0, 3, '#0a0c18', 8);
  }

  burst(x: number, y: number, colour: number): void {
    for (let i = 0; i < 10; i++) {
      const spark = this.scene.add.rectangle(x, y, 6, 6, colour).setDepth(2);
      const end = { x: x + (Math.random() - 0.5) * 3 * TILE, y: y - Math.random() * 1.5 * TILE, alpha: 0 };
      this.scene.tweens.add({ targets: spark, ...end, duration: 300, onComplete: () => spark.destroy() });
    }
  }

  draw(player: Player, foes: readonly Foe[], boss: Foe | undefined): void {
    this.marks.clear();
    for (const foe of foes) this.mark(foe);
    if (player.swing <= 1) this.slash(player.x, player.y - TILE, 2.8 * TILE, player.facing, player.swing, COLOURS.hero);

    this.bars.clear();
    this.bar(1.5 * TILE, 6 * TILE, player, COLOURS.hero);
    if (boss) this.bar(this.scene.scale.width - 13.5 * TILE, 12 * TILE, boss, COLOURS.cloak);
    const outcome = player.health === 0 ? 'You have fallen' : boss?.health === 0 && 'The huntress is beaten';
    this.banner.setText(outcome ? `${outcome}\nPress R to start again` : '');
  }

  private mark({ brain, sprite, facing, clip, hitboxes, kind }: Foe): void {
    const { marks } = this;
    const { center, top } = sprite.body as Phaser.Physics.Arcade.Body;
    if (brain?.telegraph && kind !== 'barb') {
      marks.fillStyle(COLOURS.warning).fillTriangle(center.x - 7, top - 52, center.x + 7, top - 52, center.x, top - 26);
      marks.fillCircle(center.x, top - 18, 4);
    }
    if (clip?.name === 'attack' && clip.frame === 3)
      this.slash(center.x, center.y, 2 * TILE, facing, 0.3, COLOURS.harm);
    for (const { name, left, top, width, height } of hitboxes) {
      marks.lineStyle(3, COLOURS.harm, 0.8);
      for (let i = 0; name === 'dash' && i < 4; i++) {
        const y = top + height * (0.4 + i * 0.15);
        marks.lineBetween(center.x - facing * TILE, y, center.x - facing * TILE * (2.2 + (i % 2)), y);
      }
      for (let i = 0; name === 'silk' && i < 9; i++) {
        const turn = (clip?.time ?? 0) * 14 + i * 2.4;
        marks.beginPath().arc(left + width / 2, top + height / 2, width * (0.56 - i * 0.035), turn, turn + 3.6);
        marks.strokePath();
      }
    }
  }

  private slash(x: number, y: number, reach: number, facing: number, age: number, colour: number): void {
    const ahead = facing > 0 ? 0 : Math.PI;
    for (let i = 0; i < 3; i++) {
      this.marks.lineStyle(8 - i * 3, colour, 1 - age * 0.7 - i * 0.1).beginPath();
      this.marks.arc(
        x,
        y,
        reach - i * 14,
        ahead - 0.6 + i * 0.1 + facing * -0.2,
        ahead + 0.6 - i * 0.1 + facing * -0.2,
      );
      this.marks.strokePath();
    }
  }

  private bar(left: number, width: number, { health, maxHealth }: Foe | Player, colour: number): void {
    const each = width / maxHealth;
    for (let i = 0; i < maxHealth; i++)
      this.bars.fillStyle(i < health ? colour : COLOURS.haze).fillRect(left + i * each, 0.7 * TILE, each - 4, 14);
  }
}
