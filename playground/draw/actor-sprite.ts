import type { Level } from 'foekit/level';
import type { ActorView, Rect } from 'foekit/world';

import { Container, Text } from 'pixi.js';
import { kindSheets } from '../art/kind-sheets.js';
import { drawHitbox, drawWarning } from './attacks.js';
import type { Drawing } from './drawings/drawing.js';
import { drawingFor } from './drawings/index.js';
import { Footing } from './footing.js';
import { drawGuard, drawHeroArrow, drawTinyHurtboxes, drawWeakPoints } from './markers.js';
import { circle, clamp, plus, range, type Vector } from './maths.js';
import { heroColour, PALETTE } from './palette.js';
import { Pen, UNITS_PER_TILE } from './pen.js';
import { SheetDrawing, type Tint } from './sheet-drawing.js';
import { floorBelow } from './tiles.js';

const HIT_FLASH: Tint = [PALETTE.white, 0.95];
const HIT_FLASH_SECONDS = 0.14;
/** Hits that follow each other this closely are rapid fire, which tints the actor instead of flashing it. */
const RAPID_FIRE_SECONDS = 0.22;
const GLINT_SECONDS = 0.35;
const BLINKS_PER_SECOND = 8;
const SHADOW_REACH = 8;
/** Text is made large and scaled down, so that it is sharp at any zoom. */
const LABEL_SCALE = 0.3;

/** The values that all actors share in one frame. */
export interface FrameContext {
  readonly heroes: readonly ActorView[];
  readonly level: Level;
  readonly platforms: readonly Rect[];
  readonly isTopDown: boolean;
  readonly time: number;
  /** The world's own time, which goes back when the fight is rewound. */
  readonly seconds: number;
  readonly dt: number;
  /** Whether every creature's states are written above it. */
  readonly labels: boolean;
  /** Whether the player's system asks for reduced motion. */
  readonly isCalm: boolean;
}

/** The pens for what is drawn in the level's own coordinates, from the lowest to the highest. */
export interface LevelPens {
  /** This pen draws under the actors. */
  readonly ground: Pen;
  /** This pen draws over the foes, and under the bullets. */
  readonly attacks: Pen;
  /** This pen draws over the bullets. */
  readonly top: Pen;
}

const TINTS = new Map([
  ['frozen', PALETTE.water],
  ['slowed', PALETTE.water],
  ['poisoned', PALETTE.moss],
  ['converting', PALETTE.snow],
]);

/** One actor on the canvas: its drawing, and the shadow, flashes, health bar and label that all actors share. */
export class ActorSprite {
  readonly container = new Container();
  readonly kind: string;
  isUnderRapidFire = false;
  /** The playground's own drawing, which is used unless the kind has a sheet. */
  private readonly builtIn: Drawing;
  private fromSheet: SheetDrawing | undefined;
  private readonly mirrored = new Container();
  private readonly ground = new Pen();
  private readonly pen = new Pen();
  private readonly effects = new Pen();
  private readonly indicators = new Pen();
  private readonly footing = new Footing();
  private label: Text | undefined;
  private sinceHit = Infinity;
  private telegraph: string | null = null;
  private windUpSeconds = 0;

  constructor(actor: ActorView) {
    this.kind = actor.kind;
    this.builtIn = drawingFor(actor);
    this.mirrored.addChild(this.effects.graphics, this.pen.graphics);
    this.container.addChild(this.ground.graphics, this.mirrored, this.indicators.graphics);
  }

  get isCentred(): boolean {
    return this.builtIn.isCentred ?? false;
  }

  /** What the art shows by itself. A sheet is taken to show only the body. */
  private get drawing(): Omit<Drawing, 'draw'> {
    return this.fromSheet ? { cueColour: this.builtIn.cueColour } : this.builtIn;
  }

  flash(): void {
    this.isUnderRapidFire = this.sinceHit < RAPID_FIRE_SECONDS;
    this.sinceHit = 0;
  }

  draw(actor: ActorView, frame: FrameContext): void {
    const { heroes, time, dt, isTopDown } = frame;
    const [hero] = heroes;
    const colour = colourOf(actor, heroes);
    this.sinceHit += dt;
    this.windUpSeconds = actor.telegraph && actor.telegraph === this.telegraph ? this.windUpSeconds + dt : 0;
    this.telegraph = actor.telegraph;
    this.container.position.set(actor.x * UNITS_PER_TILE, actor.y * UNITS_PER_TILE);
    if (isTopDown) this.container.zIndex = actor.y + (actor.mount ? 0.01 : 0);
    const isShivering = actor.statuses.includes('converting') || (actor.inHitStop && !frame.isCalm);
    const shiver = isShivering ? Math.sin(time * 60) * 0.06 : 0;
    if (!isTopDown) this.footing.update(actor, frame.level, frame.platforms, dt);
    this.mirrored.position.set(shiver * UNITS_PER_TILE, (this.footing.drop - actor.z) * UNITS_PER_TILE);
    this.mirrored.rotation = this.footing.tilt;
    this.mirrored.scale.x = actor.facing;

    const pen = this.pen.clear();
    const isFlashing = this.sinceHit < HIT_FLASH_SECONDS && !this.isUnderRapidFire;
    const cue = this.drawing.cueColour?.(actor) ?? PALETTE.warning;
    const tint = isFlashing ? HIT_FLASH : this.tintOf(actor, cue);
    if (tint) pen.tint(...tint);
    const isBlinking =
      actor.invulnerable &&
      actor.health > 0 &&
      actor.heldBy === null &&
      !isFlashing &&
      (time * BLINKS_PER_SECOND) % 1 < 0.5;
    pen.graphics.alpha = isBlinking ? 0.4 : 1;
    const effects = this.effects.clear();
    if (!this.drawFromSheet(actor, frame, tint, pen.graphics.alpha))
      this.builtIn.draw({ actor, hero, colour, time, dt, isTopDown, pen, effects });

    // The halo and the indicators are placed for a body that stands on its position.
    const lowered = this.isCentred ? (actor.height / 2) * UNITS_PER_TILE : 0;
    this.ground.graphics.y = this.indicators.graphics.y = lowered;
    this.drawShadow(actor, frame);
    if (actor.telegraph) this.drawHalo(actor, cue);
    this.drawIndicators(actor, cue);
    if (actor.statuses.includes('burning')) this.drawFlames(actor, time);
    this.drawLabel(
      actor,
      this.drawing.labelled || (frame.labels && actor.role !== 'projectile' && actor.role !== 'hero'),
    );
  }

  /** Draws the actor's warnings, hitboxes and markers, apart from those that its art shows. */
  drawMarkers(actor: ActorView, { heroes, time, isTopDown }: FrameContext, { ground, attacks, top }: LevelPens): void {
    const { hitboxes = [], showsDefences } = this.drawing;
    const colour = colourOf(actor, heroes);
    for (const warning of actor.warnings) drawWarning(isTopDown ? ground : attacks, warning);
    if (actor.health > 0 && !showsDefences) {
      drawWeakPoints(attacks, actor, PALETTE.flame, time);
      if (actor.defences.length > 0) drawGuard(attacks, actor, isTopDown);
    }
    for (const hitbox of actor.hitboxes)
      if (hitbox.name !== null && (hitbox.outline?.shape === 'beam' || !hitboxes.includes(hitbox.name)))
        drawHitbox(attacks, hitbox, colour, time);
    if (actor.role !== 'hero' || actor.health <= 0) return;
    drawTinyHurtboxes(top, actor, colour);
    if (heroes.length > 1) drawHeroArrow(top, actor, colour);
  }

  private tintOf({ telegraph, statuses }: ActorView, cue: number): Tint | undefined {
    // The user's own art is tinted less, so that the pose of its wind-up can be judged.
    if (telegraph) return [cue, (this.fromSheet ? 0.45 : 0.85) * Math.exp(-this.windUpSeconds * 7)];
    if (this.sinceHit < RAPID_FIRE_SECONDS && this.isUnderRapidFire) return [PALETTE.white, 0.14];
    const ofStatus = statuses.map((status) => TINTS.get(status)).find(Boolean);
    return ofStatus ? [ofStatus, 0.45] : undefined;
  }

  /** Returns false if the actor's kind has no sheet that can be drawn. */
  private drawFromSheet(actor: ActorView, frame: FrameContext, tint: Tint | undefined, alpha: number): boolean {
    const sheet = kindSheets.of(actor.kind);
    if (!sheet) {
      this.fromSheet?.container.destroy({ children: true });
      this.fromSheet = undefined;
      return false;
    }
    if (!this.fromSheet) {
      this.fromSheet = new SheetDrawing();
      this.mirrored.addChild(this.fromSheet.container);
    }
    const { seconds, isTopDown } = frame;
    const { levelTileSize } = kindSheets;
    this.fromSheet.container.alpha = alpha;
    this.fromSheet.draw(actor, sheet, { seconds, isTopDown, levelTileSize, tint, isCentred: this.isCentred });
    return true;
  }

  private drawLabel({ states, clips, kind, height, z }: ActorView, isShown: boolean): void {
    if (this.label) this.label.visible = isShown;
    if (!isShown) return;
    const style = {
      fontFamily: 'ui-monospace, Menlo, Consolas, monospace',
      fontSize: 72,
      fill: PALETTE.bone,
      align: 'center',
    } as const;
    this.label ??= this.container.addChild(
      new Text({ style, anchor: { x: 0.5, y: 1 }, scale: LABEL_SCALE, alpha: 0.85 }),
    );
    // When several states run at once, the names of their clips stand for the innermost states.
    this.label.text = clips.length > 1 ? clips.map(({ name }) => name).join('\n') : (states.at(-1) ?? kind);
    this.label.y = -(height + z + 0.5) * UNITS_PER_TILE;
  }

  private drawShadow(
    { x, y, z, width, depth, role, mount }: ActorView,
    { level, platforms, isTopDown }: FrameContext,
  ): void {
    this.ground.clear();
    if (isTopDown) {
      const size = Math.max(width * 0.7, 0.16);
      if (!mount && (role !== 'projectile' || z > 0))
        this.ground.oval([0, 0], size, size * 0.45 * (depth / width), PALETTE.night, 0.4);
      return;
    }
    const floor = floorBelow(level, platforms, { x, y }, SHADOW_REACH);
    if (!floor || role === 'projectile') return;
    const nearness = 1 - (floor.y - y) / SHADOW_REACH;
    const middle: Vector = [0, floor.y - y + 0.08];
    const size = width * (0.4 + 0.3 * nearness);
    const corners = circle([0, 0], 1, 16).map(([across, down]) =>
      plus(middle, [across * size, across * size * floor.slope + down * 0.1]),
    );
    this.ground.shape(corners, PALETTE.night, 0.6 * nearness);
  }

  private drawFlames({ width, height, z }: ActorView, time: number): void {
    for (const i of range(9)) {
      const life = (time * 1.8 + i * 0.37) % 1;
      const x = Math.sin(i * 2.4) * width * 0.6 + Math.sin(time * 9 + i) * 0.05;
      const y = -z - height * (0.1 + (i % 3) * 0.25 + life * 0.45);
      const size = 0.22 * (1 - life);
      this.indicators.shape(
        [
          [x - size, y],
          [x, y - size * 2.6],
          [x + size, y],
          [x, y + size],
        ],
        i % 2 ? PALETTE.flame : PALETTE.harm,
        0.9,
      );
    }
  }

  private drawHalo({ width, height, z }: ActorView, cue: number): void {
    const radius = Math.max(width, height, 1) * (0.66 + 0.04 * Math.sin(this.windUpSeconds * 28));
    this.ground.glow([0, -z - height / 2], radius, cue, 0.3);
  }

  private drawIndicators(actor: ActorView, cue: number): void {
    const indicators = this.indicators.clear();
    const { width, facing, health, maxHealth, poise, maxPoise } = actor;
    const height = actor.height + actor.z;
    if (actor.telegraph && this.windUpSeconds < GLINT_SECONDS) {
      const size = Math.sin(Math.sqrt(this.windUpSeconds / GLINT_SECONDS) * Math.PI) * clamp(height * 0.45, 0.6, 1.3);
      indicators.star([facing * width * 0.55, -height * 0.8], 4, size, size * 0.14, this.windUpSeconds * 3, cue);
    }
    const isPart = actor.owner !== null;
    if ((actor.role !== 'creature' && !isPart) || health <= 0) return;
    if ((health < maxHealth || isPart) && !this.drawing.showsHealth) {
      indicators
        .box(-0.6, -height - 0.4, 1.2, 0.14, PALETTE.night)
        .box(-0.6, -height - 0.4, (1.2 * health) / maxHealth, 0.14, PALETTE.bone);
    }
    if (poise < maxPoise) {
      indicators
        .box(-0.6, -height - 0.22, 1.2, 0.08, PALETTE.night)
        .box(-0.6, -height - 0.22, (1.2 * poise) / maxPoise, 0.08, PALETTE.edge);
    }
  }
}

/** A hero's own colour, the heroes' colour for their allies, and the colour of harm for all others. */
function colourOf(actor: ActorView, heroes: readonly ActorView[]): number {
  if (actor.role === 'hero') return heroColour(heroes.indexOf(actor));
  return actor.team === heroes[0].team ? PALETTE.hero : PALETTE.harm;
}
