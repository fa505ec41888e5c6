import Phaser from 'phaser';
import { Golem, type GolemSettings } from './golem.js';
import { Knight } from './knight.js';
import { MOST_HEARTS, Progress } from './progress.js';

const ROOM = `
  ####################
  #..................#
  #..................#
  #...#..........#...#
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  #...#..........#...#
  #..................#
  #..................#
  ####################`;
const [FLOOR, CRACKED, WALL] = [0, 1, 2];

/** The fight. */
export class Crypt extends Phaser.Scene {
  knight!: Knight;
  golem!: Golem;
  #golemBar!: Phaser.GameObjects.Rectangle;

  constructor() {
    super('crypt');
  }

  create(settings: Partial<GolemSettings>): void {
    const walls = this.#buildRoom();
    this.knight = new Knight(this, 96, 112);
    this.golem = new Golem(this, 208, 112, this.knight, { health: 12, windUp: 750, ...settings });
    const { knight, golem, physics } = this;

    physics.add.collider([knight, golem], walls);
    physics.add.collider(golem.embers, walls, (ember) => ember.destroy());
    physics.add.overlap(knight, golem.embers, (_, ember) => {
      ember.destroy();
      knight.hurt();
    });
    knight.on('slash', ({ x, y, radius }: Phaser.Geom.Circle) => {
      if (physics.overlapCirc(x, y, radius).some((body) => body === golem.body)) golem.hurt();
    });
    golem.once('fallen', () => this.#end('The golem has fallen'));
    this.#showHealth();
  }

  override update(): void {
    if (this.physics.world.isPaused) return;
    this.knight.update();
    this.golem.update();
    this.#golemBar.scaleX = this.golem.health / this.golem.maxHealth;
  }

  #buildRoom(): Phaser.Tilemaps.TilemapLayer {
    const floor = (): number => (Math.random() < 0.12 ? CRACKED : FLOOR);
    const rows = ROOM.trim().split(/\s+/);
    const data = rows.map((row) => [...row].map((letter) => (letter === '#' ? WALL : floor())));
    const map = this.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
    const layer = map.createLayer(0, map.addTilesetImage('tiles') ?? []) as Phaser.Tilemaps.TilemapLayer;
    return layer.setCollision(WALL);
  }

  #showHealth(): void {
    const progress = Progress.instance;
    const hearts = this.add.text(18, 1, '', { fontSize: 13, color: '#ff5a4d' }).setDepth(4);
    const show = (): void => {
      hearts.setText('♥'.repeat(progress.hearts));
      if (progress.hearts === 0) this.#end('You have fallen');
    };
    show();
    progress.on('change', show);
    this.events.once('shutdown', () => progress.off('change', show));
    this.#golemBar = this.add.rectangle(100, 214, 120, 4, 0xff9a4d).setOrigin(0).setDepth(4);
  }

  #end(message: string): void {
    this.physics.pause();
    this.add.text(160, 112, message, { fontSize: 16 }).setOrigin(0.5).setDepth(5);
    this.time.delayedCall(2500, () => {
      Progress.instance.hearts = MOST_HEARTS;
      this.scene.restart();
    });
  }
}
