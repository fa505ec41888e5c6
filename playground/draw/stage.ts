import type { Point } from 'foekit/body';
import type { Level } from 'foekit/level';
import type { Effect, Rect, View } from 'foekit/world';
import { autoDetectRenderer, Container, Graphics, type Renderer } from 'pixi.js';
import { Backdrop } from './backdrop.js';
import { Camera } from './camera.js';
import { clamp } from './maths.js';
import { PALETTE } from './palette.js';
import { Particles } from './particles.js';
import { Pen, UNITS_PER_TILE } from './pen.js';
import { Puppet } from './puppet.js';
import { Terrain } from './terrain.js';

/** In tiles. */
const SHAKE = { hit: 0.12, hurt: 0.26, death: 0.4 };
const SHAKE_DECAY = 11;

interface Scenery {
  readonly level: Level;
  readonly camera: Camera;
  readonly terrain: Terrain;
}

/** Draws views of a world on a canvas. */
export class Stage {
  private readonly root = new Container();
  private readonly backdrop = new Backdrop();
  // Bullet time dims what is behind the veil, which is all but the hero.
  private readonly behind = new Container();
  private readonly veil = new Graphics().rect(0, 0, 1, 1).fill(PALETTE.night);
  private readonly before = new Container();
  private readonly particles = new Particles();
  private readonly boxes = new Pen();
  private readonly puppets = new Map<number, Puppet>();
  private readonly stillness = matchMedia('(prefers-reduced-motion: reduce)');
  private scenery: Scenery | undefined;
  private size = '';
  private heroMiddle: Point = { x: 0, y: 0 };
  private time = 0;
  private shake = 0;

  private constructor(
    private readonly renderer: Renderer,
    private readonly host: HTMLElement,
  ) {
    this.root.addChild(this.backdrop.container, this.behind, this.veil, this.before);
    this.behind.addChild(this.particles.pen.graphics).zIndex = 1;
    this.before.addChild(this.boxes.graphics).zIndex = 1;
    host.append(renderer.canvas as HTMLCanvasElement);
  }

  static async create(host: HTMLElement): Promise<Stage> {
    return new Stage(await autoDetectRenderer({ antialias: true, background: PALETTE.night }), host);
  }

  reset(level: Level): void {
    this.scenery?.terrain.container.destroy({ children: true });
    this.scenery = { level, camera: new Camera(level), terrain: new Terrain(level) };
    this.behind.addChildAt(this.scenery.terrain.container, 0);
    this.dismissAllBut([]);
    this.particles.clear();
    this.shake = 0;
  }

  react(effect: Effect, view: View): void {
    const actor = view.actors.find(({ id }) => id === effect.actor);
    this.particles.add(effect, actor);
    if (effect.type === 'hit') {
      this.puppets.get(effect.actor)?.flash();
      this.shake = Math.max(this.shake, actor?.role === 'hero' ? SHAKE.hurt : SHAKE.hit);
    } else if (effect.type === 'death' && actor?.role !== 'creature') this.shake = SHAKE.death;
  }

  heroOnScreen(): Point {
    const { left, top } = this.host.getBoundingClientRect();
    const { x, y } = this.before.toGlobal({
      x: this.heroMiddle.x * UNITS_PER_TILE,
      y: this.heroMiddle.y * UNITS_PER_TILE,
    });
    return { x: left + x, y: top + y };
  }

  /** `seconds` is real time since the last frame, or 0 to hold still. */
  draw(view: View, seconds: number, showBoxes: boolean): void {
    if (!this.scenery) return;
    const { level, camera, terrain } = this.scenery;
    const [hero] = view.actors;
    const dt = seconds * view.timeScale;
    this.time += dt;
    this.heroMiddle = { x: hero.x, y: hero.y - hero.height / 2 };

    const screen = this.fitToHost();
    camera.follow(this.heroMiddle, screen, seconds);
    this.aim(camera, seconds);
    this.backdrop.draw(camera, level.height);
    terrain.draw(camera);
    this.veil.scale.set(screen.width, screen.height);
    this.veil.alpha = clamp(1 - view.timeScale, 0, 0.7) * 0.75;
    this.veil.visible = this.veil.alpha > 0;

    this.dismissAllBut(view.actors);
    for (const actor of view.actors) {
      let puppet = this.puppets.get(actor.id);
      if (!puppet) {
        puppet = new Puppet(actor);
        this.puppets.set(actor.id, puppet);
        (actor === hero ? this.before : this.behind).addChild(puppet.container);
      }
      puppet.draw(actor, hero, level, this.time, dt);
    }
    this.particles.draw(dt);
    this.drawBoxes(showBoxes ? view : undefined);
    this.renderer.render(this.root);
  }

  private fitToHost(): { width: number; height: number } {
    const { renderer, host } = this;
    const width = Math.max(host.clientWidth, 1);
    const height = Math.max(host.clientHeight, 1);
    const asked = `${width} ${height} ${devicePixelRatio}`;
    if (asked !== this.size) renderer.resize(width, height, devicePixelRatio);
    this.size = asked;
    return { width, height };
  }

  private aim({ left, top, pixelsPerTile }: Camera, seconds: number): void {
    this.shake *= Math.exp(-SHAKE_DECAY * seconds);
    const shake = this.stillness.matches || this.shake < 0.005 ? 0 : this.shake;
    const x = -(left + shake * Math.sin(this.time * 91)) * pixelsPerTile;
    const y = -(top + shake * Math.cos(this.time * 67)) * pixelsPerTile;
    for (const layer of [this.behind, this.before]) {
      layer.scale.set(pixelsPerTile / UNITS_PER_TILE);
      layer.position.set(x, y);
    }
  }

  private dismissAllBut(actors: View['actors']): void {
    const present = new Set(actors.map(({ id }) => id));
    for (const [id, puppet] of this.puppets) {
      if (present.has(id)) continue;
      puppet.container.destroy({ children: true });
      this.puppets.delete(id);
    }
  }

  private drawBoxes(view: View | undefined): void {
    const pen = this.boxes.clear();
    const outline = ({ left, top, width, height }: Rect, colour: number): Pen =>
      pen.box(left, top, width, height, colour, 0.14).frame(left, top, width, height, 0.05, colour);
    for (const { hurtbox, hitboxes } of view?.actors ?? []) {
      if (hurtbox) outline(hurtbox, PALETTE.hero);
      for (const box of hitboxes) outline(box, PALETTE.harm);
    }
  }
}
