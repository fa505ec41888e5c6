// Draws a whole foekit world with Phaser. Phaser has no physics here: keys go in, and a view and effects come out.
import { frameAt, tileAt } from 'foekit/level';
import { addBullets, animationClip } from 'foekit/phaser';
import { type ActorView, type Effect, type Input, TICKS_PER_SECOND, type View } from 'foekit/world';
import Phaser from 'phaser';
import { ANIMATIONS } from './animations.js';
import { drawArt, FRAME, TILE } from './art.js';
import glade from './glade.js';

const KEYS = { left: 'A', right: 'D', up: 'W', down: 'S', jump: 'SPACE', slash: 'J', roll: 'K' };
const TICK_MILLISECONDS = 1000 / TICKS_PER_SECOND;
const CLIPS = new Map(ANIMATIONS.map((animation) => [animation.key, animationClip(animation)]));

const world = await glade.start();
const start = world.snapshot();

class Glade extends Phaser.Scene {
  private readonly sprites = new Map<number, Phaser.GameObjects.Sprite>();
  private view: View = world.view();
  /** The milliseconds that have passed, but that the world has not played yet. */
  private unplayed = 0;
  private keys!: Record<string, Phaser.Input.Keyboard.Key>;
  private slash!: Phaser.GameObjects.Image;
  private sparks!: Phaser.GameObjects.Particles.ParticleEmitter;
  private bars!: Phaser.GameObjects.Graphics;
  private banner!: Phaser.GameObjects.Text;

  create(): void {
    drawArt(this);
    for (const animation of ANIMATIONS) this.anims.create(animation);
    this.add.image(0, 0, 'forest').setOrigin(0);
    this.addTiles();
    const looks = { dust: { colour: 0xffb347 }, thorn: { texture: 'thorn', rotates: true } };
    addBullets(this, () => this.view.bullets, looks)
      .setScale(TILE)
      .setDepth(1);
    this.slash = this.add.image(0, 0, 'slash').setDepth(1);
    const spray = { emitting: false, speed: { min: 60, max: 260 }, lifespan: 350, scale: { start: 1, end: 0 } };
    this.sparks = this.add.particles(0, 0, 'spark', spray).setDepth(1);
    this.bars = this.add.graphics().setDepth(2);
    this.banner = this.add.text(15 * TILE, 4 * TILE, '', { font: '36px system-ui', align: 'center' }).setOrigin(0.5);

    const keyboard = this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin;
    this.keys = keyboard.addKeys(KEYS) as Glade['keys'];
    keyboard.on('keydown-R', () => world.rewind(start));
  }

  private addTiles(): void {
    const { level } = world;
    for (let row = 0; row < level.height; row++)
      for (let column = 0; column < level.width; column++) {
        const tile = tileAt(level, column, row);
        const frame = tile === 'oneWay' ? 2 : tileAt(level, column, row - 1) === 'solid' ? 0 : 1;
        if (tile !== 'empty') this.add.image(column * TILE, row * TILE, 'tiles', frame).setOrigin(0);
      }
  }

  override update(_time: number, milliseconds: number): void {
    // The world takes steps of one length on every screen. After a long stall it does not try to catch up.
    this.unplayed = Math.min(this.unplayed + milliseconds, 250);
    for (; this.unplayed >= TICK_MILLISECONDS; this.unplayed -= TICK_MILLISECONDS)
      for (const effect of world.step(this.readKeys())) this.showEffect(effect);

    this.view = world.view();
    const { actors, outcome } = this.view;
    this.bars.clear();
    for (const actor of actors) this.showActor(actor);
    for (const [id, sprite] of this.sprites) {
      if (world.actor(id)) continue;
      sprite.destroy();
      this.sprites.delete(id);
    }
    this.showSlash(actors[0]);
    this.banner.setText(outcome ? `You have ${outcome}\nPress R to start again` : '');
  }

  private readKeys(): Input {
    const isHeld = (key: Phaser.Input.Keyboard.Key) => Phaser.Input.Keyboard.JustDown(key) || key.isDown;
    return Object.fromEntries(Object.entries(this.keys).map(([control, key]) => [control, isHeld(key)]));
  }

  private showEffect({ type, actor, x, y }: Effect): void {
    if (type !== 'sound') this.sparks.explode(type === 'death' ? 24 : 8, x * TILE, y * TILE);
    if (type === 'hit' && actor === world.hero.id) this.cameras.main.shake(120, 0.004);
  }

  private showActor(actor: ActorView): void {
    const { id, kind, role, x, y, facing, health, maxHealth } = actor;
    const sprite = this.sprites.get(id) ?? this.add.sprite(0, 0, '__DEFAULT').setOrigin(0.5, 1 - 1 / FRAME);
    this.sprites.set(id, sprite);
    sprite.setPosition(x * TILE, y * TILE).setFlipX(facing < 0);
    sprite.setAlpha(actor.invulnerable && this.view.tick % 10 < 5 ? 0.5 : 1);

    // The world keeps each animation's time, so the frame on the screen is always the one that the rules are on.
    for (const { name, time } of actor.clips) {
      const [animation, clip] = [this.anims.get(`${kind}-${name}`), CLIPS.get(`${kind}-${name}`)];
      if (animation && clip?.pictures)
        sprite.anims.setCurrentFrame(animation.frames[clip.pictures[frameAt(clip, time)]]);
    }

    if (role !== 'hero' && role !== 'boss') return;
    const [left, colour] = role === 'hero' ? [TILE, 0x3fbfa8] : [29 * TILE - 24 * maxHealth, 0xf0cf9a];
    for (let i = 0; i < maxHealth; i++)
      this.bars.fillStyle(colour, i < health ? 1 : 0.2).fillRect(left + 24 * i, 28, 20, 12);
  }

  private showSlash({ hitboxes: [box], facing }: ActorView): void {
    this.slash.setVisible(box !== undefined);
    if (!box) return;
    const angle = { up: -90, down: 90 }[box.name ?? ''] ?? (facing < 0 ? 180 : 0);
    this.slash.setPosition((box.left + box.width / 2) * TILE, (box.top + box.height / 2) * TILE).setAngle(angle);
  }
}

const game = new Phaser.Game({
  parent: 'game',
  banner: false,
  audio: { noAudio: true },
  scale: { width: 30 * TILE, height: 17 * TILE, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  scene: Glade,
});

// These are for a look around from the browser's console.
Object.assign(window, { game, world });
