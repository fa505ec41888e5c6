// An Excalibur scene, seen from above, whose enemies are foekit's.
import {
  Actor,
  Color,
  type ExcaliburGraphicsContext,
  Font,
  Keys,
  Label,
  Scene,
  TextAlign,
  TileMap,
  vec,
} from 'excalibur';
import { chaser } from 'foekit/bestiary';
import { excaliburFoes } from 'foekit/excalibur';
import type { SceneFoes } from 'foekit/host';
import type { Kind, Rect } from 'foekit/world';
import { figures, floors, TILE, wallFront, wallTop } from './art.js';
import { Player } from './player.js';
import { warden } from './warden.js';

const MAP = `
  ##############################
  ##############################
  ###c......................c###
  #............................#
  #..............W.............#
  #.....##..............##.....#
  #..c..##..............##..c..#
  #............................#
  #............................#
  #............................#
  #............................#
  #.....##..............##.....#
  #.....##..............##.....#
  #..............@.............#
  #............................#
  ###........................###
  ##############################
`
  .trim()
  .split(/\s+/);
const CAST: Record<string, Kind> = { W: warden, c: chaser };
const IN_FRONT = 1000;

export class Shrine extends Scene {
  player!: Player;
  foes!: SceneFoes<Actor, Player>;

  override onActivate(): void {
    this.clear(false);
    const map = new TileMap({ tileWidth: TILE, tileHeight: TILE, columns: MAP[0].length, rows: MAP.length });
    for (const tile of map.tiles) {
      const { x, y } = tile;
      tile.isSolid = MAP[y][x] === '#';
      const wall = (MAP[y + 1]?.[x] ?? '#') === '#' ? wallTop : wallFront;
      tile.addGraphic(tile.isSolid ? wall : floors[((x * x * 7 + y * y * 13 + x * y) % 11) % floors.length]);
    }
    const places = map.tiles.map(({ x, y }) => ({ letter: MAP[y][x], pos: vec(x + 0.5, y + 0.5).scale(TILE) }));
    const player = new Player(places.filter(({ letter }) => letter === '@')[0].pos);
    const font = new Font({ size: 26, family: 'system-ui', textAlign: TextAlign.Center });
    const banner = new Label({ pos: vec(15 * TILE, 8 * TILE), color: Color.White, font, z: IN_FRONT });
    const overlay = new Actor({ z: IN_FRONT });
    overlay.graphics.onPostDraw = (context) => this.drawOverlay(context);
    for (const entity of [map, player, banner, overlay]) this.add(entity);

    // This is all that joins the game to foekit. The tile map is found by itself.
    const foes = excaliburFoes(this, {
      hero: player,
      perspective: 'top-down',
      z: IN_FRONT,
      animations: {
        warden: {
          default: 'stand',
          stalk: 'walk',
          aim: 'aim',
          lunge: 'aim',
          chant: 'chant',
          kneel: 'kneel',
          dead: 'kneel',
        },
        chaser: { default: 'run', crouch: 'bite', bite: 'bite' },
      },
      bullets: { orb: { colour: 0xc45cff } },
      onHit: ({ attack, damage }) => {
        if (player.isParrying) return attack === 'orbs' ? 'reflected' : 'parried';
        if (player.safeFor > 0) return false;
        player.safeFor = 800;
        player.health -= damage;
        this.camera.shake(3, 3, 150);
        if (player.health <= 0) {
          player.kill();
          banner.text = 'You have fallen. Press R.';
        }
        return true;
      },
      onDeath: ({ sprite, kind }) => {
        sprite.actions.fade(0, 400).die();
        if (kind === warden.name) banner.text = 'The warden is beaten. Press R.';
      },
    });
    for (const { letter, pos } of places.filter(({ letter }) => letter in CAST)) {
      const actor = new Actor({ pos });
      for (const [name, graphic] of Object.entries(figures[CAST[letter].name])) actor.graphics.add(name, graphic);
      foes.add(CAST[letter], actor);
    }
    player.on('slash', (box) => {
      for (const { foe } of foes.strike(box as Rect, { damage: 1 }))
        foe.sprite.actions
          .scaleTo({ scale: vec(1.25, 1.25), duration: 50 })
          .scaleTo({ scale: vec(1, 1), duration: 120 });
    });
    Object.assign(this, { player, foes });
  }

  override onPreUpdate(): void {
    if (this.input.keyboard.wasPressed(Keys.R)) this.onActivate();
    // Whoever is lower on the screen is drawn in front.
    for (const actor of [this.player, ...this.foes.all.map(({ sprite }) => sprite)]) actor.z = actor.pos.y;
  }

  /** Draws the health bars, and the warden's spear with its warning. */
  private drawOverlay(context: ExcaliburGraphicsContext): void {
    const drawBar = (left: number, width: number, share: number, colour: string) => {
      context.drawRectangle(vec(left - 3, 13), width + 6, 16, Color.fromHex('#171f27'));
      context.drawRectangle(vec(left, 16), width * Math.max(share, 0), 10, Color.fromHex(colour));
    };
    drawBar(32, 160, this.player.health / this.player.maxHealth, '#3fa7d6');
    const boss = this.foes.all.find(({ kind }) => kind === warden.name);
    if (!boss) return;
    drawBar(608, 320, boss.health / boss.maxHealth, '#ee6352');
    for (const [shapes, colour] of [
      [boss.warnings, '#ff4d4d48'],
      [boss.hitboxes, '#fff1c9'],
    ] as const)
      for (const { outline } of shapes)
        if (outline?.shape === 'beam')
          context.drawLine(
            vec(outline.from.x, outline.from.y),
            vec(outline.to.x, outline.to.y),
            Color.fromHex(colour),
            outline.width,
          );
  }
}
