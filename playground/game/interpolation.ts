// Works out how the world looks between two ticks.
import type { Point } from 'foekit/level';
import { type ActorView, type PlatformView, type PropView, TICKS_PER_SECOND, type View } from 'foekit/world';
import type { Area } from '../draw/areas.js';

/** An actor that moves more tiles than this in one tick was teleported, so its position is not interpolated. */
const TELEPORT_DISTANCE = 4;

/** The world as it looks part of the way from one tick to the next. */
export function interpolateView(before: View, latest: View, blend: number): View {
  const actors = new Map(before.actors.map((actor) => [actor.id, actor]));
  const props = new Map(before.props.map((prop) => [prop.id, prop]));
  const secondsEarly = before === latest ? 0 : ((1 - blend) * latest.timeScale) / TICKS_PER_SECOND;
  return {
    ...latest,
    props: latest.props.map((prop) => interpolateProp(props.get(prop.id), prop, blend)),
    actors: latest.actors.map((actor) => interpolateActor(actors.get(actor.id), actor, blend)),
    platforms: latest.platforms.map((platform, i) => interpolatePlatform(before.platforms[i], platform, blend)),
    bullets: bulletsEarlier(latest.bullets, secondsEarly),
  };
}

/** Bullets have no ids to match them by, so each is moved back along its velocity. */
function bulletsEarlier(bullets: View['bullets'], seconds: number): View['bullets'] {
  if (seconds === 0 || bullets.count === 0) return bullets;
  const { count, vx, vy } = bullets;
  const [x, y] = [bullets.x.slice(), bullets.y.slice()];
  for (let i = 0; i < count; i++) {
    x[i] -= vx[i] * seconds;
    y[i] -= vy[i] * seconds;
  }
  return { ...bullets, x, y };
}

function interpolateAngle(from: number, to: number, blend: number): number {
  return from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * blend;
}

function interpolatePlatform(from: PlatformView | undefined, to: PlatformView, blend: number): PlatformView {
  if (!from || !isNear(from, to)) return to;
  return { ...to, left: from.left + (to.left - from.left) * blend, top: from.top + (to.top - from.top) * blend };
}

function interpolateProp(from: PropView | undefined, to: PropView, blend: number): PropView {
  if (!from || to.asleep) return to;
  return {
    ...to,
    x: from.x + (to.x - from.x) * blend,
    y: from.y + (to.y - from.y) * blend,
    angle: interpolateAngle(from.angle, to.angle, blend),
  };
}

function interpolateActor(from: ActorView | undefined, to: ActorView, blend: number): ActorView {
  if (!from || Math.hypot(from.x - to.x, from.y - to.y) > TELEPORT_DISTANCE) return to;
  const dx = (from.x - to.x) * (1 - blend);
  const dy = (from.y - to.y) * (1 - blend);
  // An area that was already there moves from its own last place, because it need not follow its owner.
  const areas = <A extends Area & { readonly name: string | null }>(was: readonly A[], now: readonly A[]): A[] =>
    now.map((area) => {
      const old = from.facing === to.facing || area.outline ? was.find(({ name }) => name === area.name) : undefined;
      return old && isNear(old, area) ? interpolateArea(old, area, blend) : shifted(area, dx, dy);
    });
  return {
    ...to,
    x: to.x + dx,
    y: to.y + dy,
    z: to.z + (from.z - to.z) * (1 - blend),
    clips: to.clips.map((clip, i) => {
      const was = from.clips[i];
      return was?.name === clip.name && was.time <= clip.time
        ? { ...clip, time: was.time + (clip.time - was.time) * blend }
        : clip;
    }),
    hurtbox: to.hurtbox && shifted(to.hurtbox, dx, dy),
    hurtboxes: to.hurtboxes.map((hurtbox) => shifted(hurtbox, dx, dy)),
    hitboxes: areas(from.hitboxes, to.hitboxes),
    warnings: areas(from.warnings, to.warnings),
  };
}

function isNear(a: Area, b: Area): boolean {
  return Math.hypot(a.left - b.left, a.top - b.top, a.width - b.width, a.height - b.height) < TELEPORT_DISTANCE;
}

function shifted<A extends Area>(area: A, dx: number, dy: number): A {
  const { left, top, outline } = area;
  const move = ({ x, y }: Point): Point => ({ x: x + dx, y: y + dy });
  const moved = { ...area, left: left + dx, top: top + dy };
  if (!outline) return moved;
  return outline.shape === 'beam'
    ? { ...moved, outline: { ...outline, from: move(outline.from), to: move(outline.to) } }
    : { ...moved, outline: { ...outline, centre: move(outline.centre) } };
}

function interpolateArea<A extends Area>(from: A, to: A, blend: number): A {
  const [was, now] = [from.outline, to.outline];
  const dx = (from.left - to.left + (from.width - to.width) / 2) * (1 - blend);
  const dy = (from.top - to.top + (from.height - to.height) / 2) * (1 - blend);
  const area = shifted(to, dx, dy);
  const mix = (a: Point, b: Point): Point => ({ x: a.x + (b.x - a.x) * blend, y: a.y + (b.y - a.y) * blend });
  if (was?.shape === 'beam' && now?.shape === 'beam')
    return { ...area, outline: { ...now, from: mix(was.from, now.from), to: mix(was.to, now.to) } };
  if (was?.shape === 'box' && now?.shape === 'box')
    return { ...area, outline: { ...area.outline, angle: interpolateAngle(was.angle, now.angle, blend) } };
  return area;
}
