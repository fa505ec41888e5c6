import { huntress, patroller } from 'foekit/bestiary';
import { mountInspector } from 'foekit/inspector';
import { arcadeFoes, type Foe, type Foes, type FoesSave } from 'foekit/phaser';
import type { Kind } from 'foekit/world';
import Phaser from 'phaser';
import { ANIMATIONS, COLOURS, drawArt, showFoe, TILE } from './art.js';
import { imp } from './imp.js';
import { Overlay } from './overlay.js';
import { Player } from './player.js';

type TiledObject = Phaser.Types.Tilemaps.TiledObject;

/** All that a game in progress comes to. It is JSON. */
interface Checkpoint {
  readonly player: { readonly x: number; readonly y: number; readonly health: number };
  readonly isShutIn: boolean;
  readonly foes: FoesSave;
}

const GATE_TILE = 4;
/** By the types of the objects in Tiled. */
const CAST: Record<string, Kind> = { Patroller: patroller, Imp: imp, Huntress: huntress };

/** The one level: three patrollers, an imp, and the huntress behind a gate. */
export class Keep extends Phaser.Scene {
  foes!: Foes;
  player!: Player;
  private ground!: Phaser.Tilemaps.TilemapLayer;
  private gate!: Phaser.Geom.Rectangle;
  private overlay!: Overlay;
  private isShutIn = false;

  private get boss(): Foe | undefined {
    return this.foes.all.find(({ kind }) => kind === huntress.name);
  }

  preload(): void {
    this.load.tilemapTiledJSON('keep', 'keep.tmj').image('tiles', 'tiles.png');
  }

  create({ from }: { from?: Checkpoint }): void {
    drawArt(this);
    const objects = this.createLevel();
    const ofType = (type: string): TiledObject[] => objects.filter((object) => object.type === type);
    const { x = 0, y = 0 } = from?.player ?? ofType('Player')[0];
    this.player = new Player(this, x, y, from?.player.health);
    this.physics.add.collider(this.player, this.ground);
    this.cameras.main.startFollow(this.player, true, 0.12, 0.12);
    this.overlay = new Overlay(this);

    // The brains decide. What a hit does, and what things look like, is up to the game.
    this.foes = arcadeFoes(this, {
      layers: this.ground,
      hero: this.player,
      animations: ANIMATIONS,
      onHit: ({ damage, by }) => this.boss?.health !== 0 && this.player.hurt(damage, by.sprite.x),
      onFire: (kind) => this.spriteFor(kind),
      onEffect: (_name, { sprite }) => this.overlay.burst(sprite.x, sprite.y, COLOURS.steel),
    });
    if (from) this.foes.restore(from.foes, Object.values(CAST), (kind) => this.spriteFor(kind));
    else for (const object of objects) if (object.type in CAST) this.spawn(CAST[object.type], object);
    this.inspect();

    const [gate] = ofType('Gate');
    this.gate = new Phaser.Geom.Rectangle(gate.x, gate.y, gate.width, gate.height);
    this.setShutIn(from?.isShutIn ?? false);
    this.physics.world.on('worldstep', this.step, this);
    this.events.on('prerender', this.show, this).once('shutdown', () => this.events.off('prerender', this.show, this));
    this.input.keyboard
      ?.on('keydown-R', () => this.scene.restart({}))
      .on('keydown-K', () => localStorage.setItem('keep', JSON.stringify(this.checkpoint())))
      .on('keydown-L', () => this.scene.restart({ from: JSON.parse(localStorage.getItem('keep') ?? 'null') }));
  }

  private checkpoint(): Checkpoint {
    const { x, y, health } = this.player;
    return { player: { x, y, health }, isShutIn: this.isShutIn, foes: this.foes.save() };
  }

  /** This is all that the inspector needs. A click on a foe shows it there. */
  private inspect(): void {
    const inspector = mountInspector(this.foes.brains);
    this.events.once('shutdown', () => inspector.unmount());
    for (const { sprite, brain } of this.foes.all)
      sprite.setInteractive().on('pointerdown', () => {
        inspector.selected = brain;
      });
  }

  private createLevel(): TiledObject[] {
    const map = this.make.tilemap({ key: 'keep' });
    const tiles = map.addTilesetImage('tiles') ?? [];
    this.add.image(0, 0, 'sky').setOrigin(0).setScrollFactor(0.15);
    map.createLayer('scenery', tiles);
    this.ground = map.createLayer('ground', tiles) as Phaser.Tilemaps.TilemapLayer;
    this.ground.setCollisionByProperty({ collides: true }).setCollision(GATE_TILE);
    this.ground.forEachTile((tile) => {
      if (tile.properties.oneway) tile.setCollision(false, false, true, false);
    });
    this.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels);
    return map.getObjectLayer('objects')?.objects ?? [];
  }

  private spriteFor(kind: string): Phaser.Physics.Arcade.Sprite {
    const isShot = this.textures.exists(kind);
    return this.physics.add.sprite(0, 0, isShot ? kind : `${kind}/idle/0`).setOrigin(0.5, isShot ? 0.5 : 1);
  }

  /** An object's properties in Tiled are its tunables. */
  private spawn(kind: Kind, { x, y, properties = [] }: TiledObject): void {
    const sprite = this.spriteFor(kind.name).setPosition(x, y);
    const pairs = properties.map(({ name, value }: { name: string; value: unknown }) => [name, value]);
    this.foes.add(kind, sprite, { set: Object.fromEntries(pairs) });
  }

  /** The huntress waits until the gate has dropped. Brains sense its tiles with no more ado. */
  private setShutIn(isShutIn: boolean): void {
    const { gate, boss, ground } = this;
    this.isShutIn = isShutIn;
    if (boss?.brain) boss.brain.timeScale = Number(isShutIn);
    if (!isShutIn) return;
    for (let y = gate.top; y < gate.bottom; y += TILE) ground.putTileAtWorldXY(GATE_TILE, gate.x, y);
    this.cameras.main.stopFollow().pan(gate.x + this.scale.width / 2, this.scale.height / 2, 600, 'Sine.easeInOut');
  }

  private step(seconds: number): void {
    const { player } = this;
    player.step(seconds);
    if (!this.isShutIn && player.body.left > this.gate.right + 2 * TILE) this.setShutIn(true);
    for (const foe of this.foes.all) {
      const box = foe.hurtbox;
      if (!box || !player.slashes(foe, box)) continue;
      this.overlay.burst(box.left + box.width / 2, box.top + box.height / 2, COLOURS.bone);
      foe.hurt(1);
    }
  }

  private show(): void {
    this.player.show();
    for (const foe of this.foes.all) showFoe(foe);
    this.overlay.draw(this.player, this.foes.all, this.isShutIn ? this.boss : undefined);
  }
}
