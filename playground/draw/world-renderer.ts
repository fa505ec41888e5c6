import type { Level, Point } from 'foekit/level';
import { type ActorView, type Effect, type Rect, TICKS_PER_SECOND, type View } from 'foekit/world';
import { autoDetectRenderer, Container, Graphics, type Renderer } from 'pixi.js';
import { kindSheets } from '../art/kind-sheets.js';
import { pictures } from '../art/pictures.js';
import { ActorSprite, type FrameContext, type LevelPens } from './actor-sprite.js';
import { Backdrop } from './backdrop.js';
import { BulletLayer } from './bullets.js';
import { Camera } from './camera.js';
import { CaptionLayer } from './captions.js';
import { CrowdLayer } from './crowd.js';
import { hitResultOf } from './hit-results.js';
import { drawItem } from './items.js';
import { LevelLayer } from './level-layer.js';
import { drawChain } from './markers.js';
import { clamp } from './maths.js';
import { drawnBoundsOf, drawOffscreenArrows, drawOverlays, multiplierCaptions, type Overlays } from './overlays.js';
import { PALETTE } from './palette.js';
import { Particles } from './particles.js';
import { Pen, UNITS_PER_TILE } from './pen.js';
import { PropLayer } from './props.js';
import { drawRoutes } from './routes.js';
import { type SceneryArt, type Setting, sceneryOf } from './scenery.js';
import { WeatherLayer } from './weather.js';

/** How far the screen shakes, in tiles. */
const SHAKE = { hit: 0.12, hurt: 0.26, death: 0.4 };
const SHAKE_RADIUS = 7;
const SHAKE_DECAY = 11;
/** An actor is not drawn if it is more than this many tiles off screen, plus its own size. */
const CULL_MARGIN = 10;
/** In a crowd, only the actors within this many tiles of the screen are viewed. */
const CROWD_MARGIN = 3;
/** Until the camera shows the hero, the actors within this many tiles of the hero are viewed. */
const RADIUS_WITHOUT_CAMERA = 45;

interface Scenery extends SceneryArt {
  readonly level: Level;
  readonly isTopDown: boolean;
}

/** Draws views of a world on a canvas. */
export class WorldRenderer {
  private readonly root = new Container();
  private readonly backdrop = new Backdrop();
  private readonly levelLayer = new LevelLayer();
  private readonly weather = new WeatherLayer();
  private readonly props: PropLayer;
  private readonly crowd: CrowdLayer;
  private readonly bullets: BulletLayer;
  private readonly pens: LevelPens = { ground: new Pen(), attacks: new Pen(), top: new Pen() };
  private readonly captions = new CaptionLayer();
  private readonly backLayer = new Container();
  private readonly actorLayer = new Container({ sortableChildren: true });
  // Bullet time dims the back layer, which holds everything except the heroes, attacks and overlays.
  private readonly dimmer = new Graphics().rect(0, 0, 1, 1).fill(PALETTE.night);
  private readonly frontLayer = new Container();
  private readonly heroLayer = new Container();
  private readonly drops = new Pen();
  private readonly particles = new Particles();
  private readonly overlay = new Pen();
  private readonly sprites = new Map<number, ActorSprite>();
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private scenery: Scenery | undefined;
  private camera: Camera | undefined;
  private size = '';
  /** Identifies what the canvas shows, while nothing is moving. */
  private stillFrameKey: string | undefined;
  private heroMiddles: readonly Point[] = [];
  private time = 0;
  private shake = 0;

  private constructor(
    private readonly renderer: Renderer,
    private readonly host: HTMLElement,
  ) {
    this.props = new PropLayer(renderer);
    this.crowd = new CrowdLayer(renderer);
    this.bullets = new BulletLayer(renderer);
    const { backdrop, weather, props, crowd, drops, actorLayer, particles, pens } = this;
    this.root.addChild(backdrop.container, this.backLayer, this.dimmer, this.frontLayer);
    this.backLayer.addChild(
      this.levelLayer.container,
      weather.light.graphics,
      pens.ground.graphics,
      drops.graphics,
      props.container,
      crowd.container,
      actorLayer,
      weather.rain.graphics,
    );
    this.frontLayer.addChild(
      pens.attacks.graphics,
      particles.pen.graphics,
      this.heroLayer,
      this.bullets.container,
      pens.top.graphics,
      this.overlay.graphics,
      this.captions.container,
    );
    const canvas = renderer.canvas as HTMLCanvasElement;
    canvas.addEventListener('webglcontextrestored', () => {
      this.stillFrameKey = undefined;
      this.bullets.discardSheet();
    });
    host.append(canvas);
  }

  static async create(host: HTMLElement): Promise<WorldRenderer> {
    return new WorldRenderer(await autoDetectRenderer({ antialias: true, background: PALETTE.night }), host);
  }

  reset(): void {
    this.camera = undefined;
    this.stillFrameKey = undefined;
    this.removeSpritesExcept([]);
    this.particles.clear();
    this.shake = 0;
  }

  react(effect: Effect, view: View): void {
    const actor = view.actors.find(({ id }) => id === effect.actor);
    const isNearHero = this.heroMiddles.some(({ x, y }) => Math.hypot(effect.x - x, effect.y - y) < SHAKE_RADIUS);
    const sprite = this.sprites.get(effect.actor);
    if (effect.type === 'hit') sprite?.flash();
    const isRapid = actor?.role !== 'hero' && sprite?.isUnderRapidFire;
    this.particles.add(effect, actor && sprite?.isCentred ? { ...actor, height: 0 } : actor, isRapid);
    if (effect.type === 'hit')
      this.shake = Math.max(this.shake, actor?.role === 'hero' ? SHAKE.hurt : isNearHero && !isRapid ? SHAKE.hit : 0);
    else if (effect.type === 'death' && actor?.role !== 'creature') this.shake = SHAKE.death;
    else if (isNearHero) this.shake = Math.max(this.shake, hitResultOf(effect)?.shake ?? 0);
  }

  /** The place on the page of the hero with this index. */
  heroOnScreen(hero: number): Point {
    const { left, top } = this.host.getBoundingClientRect();
    const middle = this.heroMiddles[hero] ?? { x: 0, y: 0 };
    const { x, y } = this.frontLayer.toGlobal({ x: middle.x * UNITS_PER_TILE, y: middle.y * UNITS_PER_TILE });
    return { x: left + x, y: top + y };
  }

  /** Converts a point of the page to the level. It rounds to a thousandth of a tile, which keeps replays short. */
  inLevel(pointer: Point): Point {
    const { left, top } = this.host.getBoundingClientRect();
    const local = this.frontLayer.toLocal({ x: pointer.x - left, y: pointer.y - top });
    const inTiles = (units: number): number => Math.round((units / UNITS_PER_TILE) * 1000) / 1000;
    return { x: inTiles(local.x), y: inTiles(local.y) };
  }

  /** The actor that is drawn under a point of the page. If there are several, the nearest is returned. */
  actorAt(pointer: Point, { actors }: Pick<View, 'actors'>): ActorView | undefined {
    const { x, y } = this.inLevel(pointer);
    const distance = (actor: ActorView): number => Math.hypot(x - actor.x, y - actor.y + actor.z + actor.height / 2);
    const touched = actors.filter((actor) => {
      const { left, top, width, height } = drawnBoundsOf(actor);
      return x >= left && x <= left + width && y >= top && y <= top + height;
    });
    return touched.sort((a, b) => distance(a) - distance(b))[0];
  }

  /**
   * The position of the creature under a point of the page. If there is no creature, it is the point's own position in
   * the level.
   */
  pointedAt(pointer: Point, { actors }: View): Point {
    const creatures = actors.filter(({ role }) => role === 'creature');
    const { x, y } = this.actorAt(pointer, { actors: creatures }) ?? this.inLevel(pointer);
    return { x, y };
  }

  /** The part of the level that was last on screen. If the hero is outside that part, it is an area around the hero. */
  areaAround(hero: Point): Rect {
    const { camera } = this;
    if (!camera?.shows(hero, 0))
      return {
        left: hero.x - RADIUS_WITHOUT_CAMERA,
        top: hero.y - RADIUS_WITHOUT_CAMERA,
        width: 2 * RADIUS_WITHOUT_CAMERA,
        height: 2 * RADIUS_WITHOUT_CAMERA,
      };
    const { left, top, width, height } = camera;
    return {
      left: left - CROWD_MARGIN,
      top: top - CROWD_MARGIN,
      width: width + 2 * CROWD_MARGIN,
      height: height + 2 * CROWD_MARGIN,
    };
  }

  /** Draws one frame. `seconds` is the real time since the last frame, or 0 to hold still. */
  draw(view: View, setting: Setting, seconds: number, overlays: Overlays): void {
    const { level } = setting;
    const isTopDown = view.perspective === 'top-down';
    const heroes = view.actors.filter(({ role }) => role === 'hero');
    const dt = seconds * view.timeScale;
    this.time += dt;
    this.heroMiddles = heroes.map(({ x, y, height }) => ({ x, y: y - (isTopDown ? 0.3 : height / 2) }));

    const screen = this.fitToHost();
    this.showLevel(setting, isTopDown);
    if (this.isSameStillFrame(view, seconds, overlays)) return;
    this.camera ??= new Camera(level, isTopDown);
    const { camera } = this;
    const living = this.heroMiddles.filter((_, i) => heroes[i].health > 0);
    camera.follow(living.length > 0 ? living : this.heroMiddles, screen, seconds);
    this.applyCamera(camera, seconds);
    this.levelLayer.draw(camera, view);
    if (this.weather.light.graphics.visible) this.weather.draw(view, camera, this.time, seconds);
    if (!isTopDown) this.backdrop.draw(camera, level, this.time);
    this.props.draw(view.props, overlays.labels);
    this.dimmer.scale.set(screen.width, screen.height);
    this.dimmer.alpha = clamp(1 - view.timeScale, 0, 0.7) * 0.75;
    this.dimmer.visible = this.dimmer.alpha > 0;

    this.drops.clear();
    for (const { item, x, y } of view.drops)
      drawItem(this.drops, item, [x, y - 0.3 + Math.sin(this.time * 3 + x) * 0.06]);
    this.crowd.draw(
      view.actors.filter((actor) => CrowdLayer.handles(actor) && camera.shows(actor, 1 + actor.width)),
      this.time,
    );
    const { labels, boxes } = overlays;
    const isCalm = this.reducedMotion.matches;
    this.drawActors(view, camera, {
      heroes,
      level,
      platforms: view.platforms,
      isTopDown,
      time: this.time,
      seconds: view.tick / TICKS_PER_SECOND,
      dt,
      labels,
      isCalm,
    });
    this.bullets.draw(view.bullets, camera, heroes[0].team, boxes);
    this.particles.draw(dt);
    drawOverlays(this.overlay.clear(), view, overlays);
    if (overlays.routes) drawRoutes(this.overlay, level, setting.map?.played.spawns ?? []);
    drawOffscreenArrows(this.overlay, [...overlays.goals, ...(living.length > 1 ? living : [])], camera, this.time);
    this.captions.draw([...(boxes ? multiplierCaptions(view) : []), ...this.particles.captions]);
    this.renderer.render(this.root);
  }

  private drawActors({ actors }: View, camera: Camera, frame: FrameContext): void {
    const { pens, actorLayer, heroLayer } = this;
    // A beam or a ground marker can reach the screen from an actor that is far away.
    const reachesFar = ({ warnings, hitboxes }: ActorView): boolean =>
      warnings.length > 0 || hitboxes.some(({ name }) => name !== null);
    const shown = actors.filter(
      (actor) =>
        actor.role === 'hero' ||
        (!CrowdLayer.handles(actor) &&
          (camera.shows(actor, CULL_MARGIN + actor.width + actor.height) || reachesFar(actor))),
    );
    this.removeSpritesExcept(shown);
    for (const pen of Object.values(pens)) pen.clear();
    for (const actor of shown) {
      const sprite = this.sprites.get(actor.id) ?? new ActorSprite(actor);
      this.sprites.set(actor.id, sprite);
      // From above, a hero on foot is depth-sorted with the other actors, except while those are dimmed.
      const isSorted = frame.isTopDown && !sprite.isCentred && !this.dimmer.visible;
      const layer = actor.role === 'hero' && !isSorted ? heroLayer : actorLayer;
      if (sprite.container.parent !== layer) layer.addChild(sprite.container);
      const owner = actor.owner === null ? undefined : actors.find(({ id }) => id === actor.owner);
      if (owner) drawChain(pens.ground, owner, actor);
      sprite.draw(actor, frame);
      sprite.drawMarkers(actor, frame, pens);
    }
  }

  /** Whether the canvas already shows this exact frame, so that a paused game need not use the GPU. */
  private isSameStillFrame(view: View, seconds: number, { boxes, labels, selected, isStill }: Overlays): boolean {
    const before = this.stillFrameKey;
    // One bullet stands for all, because there may be far too many to compare.
    const bullets = [view.bullets.count, view.bullets.x[0], view.bullets.y[0]];
    this.stillFrameKey =
      seconds === 0
        ? JSON.stringify([
            this.size,
            pictures.version,
            kindSheets.version,
            this.levelLayer.version,
            { ...view, bullets },
            boxes,
            labels,
            selected,
            isStill,
          ])
        : undefined;
    return this.stillFrameKey !== undefined && this.stillFrameKey === before;
  }

  private showLevel(setting: Setting, isTopDown: boolean): void {
    const { level, map } = setting;
    const { backdrop, weather, levelLayer } = this;
    let { scenery } = this;
    if (scenery?.level !== level || scenery.isTopDown !== isTopDown) {
      // Changing a tile also makes a new level object, but that level keeps the same `spawns` and needs no reset.
      if (scenery?.level.spawns !== level.spawns || scenery.isTopDown !== isTopDown) this.reset();
      scenery = this.scenery = { level, isTopDown, ...sceneryOf(setting, isTopDown) };
      backdrop.show(scenery.landscape);
    }
    levelLayer.show(level, scenery.tiles, map);
    backdrop.container.visible = !levelLayer.hasArt;
    for (const { graphics } of [weather.light, weather.rain])
      graphics.visible = scenery.hasWeather && !levelLayer.hasArt;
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

  private applyCamera({ left, top, pixelsPerTile }: Camera, seconds: number): void {
    this.shake *= Math.exp(-SHAKE_DECAY * seconds);
    const shake = this.reducedMotion.matches || this.shake < 0.005 ? 0 : this.shake;
    const x = -(left + shake * Math.sin(this.time * 91)) * pixelsPerTile;
    const y = -(top + shake * Math.cos(this.time * 67)) * pixelsPerTile;
    for (const layer of [this.backLayer, this.frontLayer]) {
      layer.scale.set(pixelsPerTile / UNITS_PER_TILE);
      layer.position.set(x, y);
    }
  }

  private removeSpritesExcept(actors: View['actors']): void {
    const present = new Map(actors.map(({ id, kind }) => [id, kind]));
    for (const [id, sprite] of this.sprites) {
      if (present.get(id) === sprite.kind) continue;
      sprite.container.destroy({ children: true });
      this.sprites.delete(id);
    }
  }
}
