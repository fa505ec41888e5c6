import { currentValue, hypot, inArgument, type TunableValue } from '../../core/index.js';
import type { Gizmo } from '../../world/index.js';
import { type LiveActor, nameOf, viewOfActor } from '../../world/internal.js';
import { outlineOf } from '../outline.js';
import type { Lane } from '../time/lane.js';
import type { Mark } from '../time/recording.js';
import type { RunningTimeline } from '../time/running-timeline.js';
import { numberText, pointText } from '../words.js';
import { type Fact, factsOf, type Reading, readBrain } from './reading.js';
import { CROWD, type Knob, type Subject } from './subject.js';

const NEAREST_LISTED = 100;

export class WorldSubject implements Subject {
  constructor(readonly timeline: RunningTimeline) {}

  get lanes(): ReadonlyMap<number, Lane> {
    return this.timeline.recording.lanes;
  }

  get marks(): readonly Mark[] {
    return this.timeline.recording.marks;
  }

  get first(): number {
    return this.timeline.first;
  }

  get last(): number {
    return this.timeline.last;
  }

  get now(): number {
    return this.timeline.world.tick;
  }

  poll(): readonly unknown[] {
    const { world, wanted, paused, speed } = this.timeline;
    return [world, wanted, paused, speed, this.now, this.last];
  }

  seek(tick: number): void {
    this.timeline.paused = true;
    this.timeline.seek(tick);
  }

  cast(): { id: number; name: string }[] {
    const { actors, hero } = this.timeline.world;
    // A crowd is too long a list to draw or to read. The others can be clicked on.
    const near = actors.length > CROWD ? nearestTo(hero, actors) : actors;
    return near
      .filter(({ spec, brain }) => brain || !spec.isProjectile)
      .map((actor) => ({ id: actor.id, name: nameOf(actor) }));
  }

  /** A boss, or else the nearest foe that thinks. */
  favourite(): number {
    const { actors, hero } = this.timeline.world;
    const rank = (actor: LiveActor): number => (actor.spec.boss ? -1 : hypot(actor.x - hero.x, actor.y - hero.y));
    const foes = actors.filter(({ team, brain, spec }) => team === 'foe' && brain && !spec.isProjectile);
    return foes.reduce((best, each) => (rank(each) < rank(best) ? each : best), foes[0] ?? hero).id;
  }

  idOf(actor: unknown): number {
    return inArgument.number(actor, 'inspector › selected', { integer: true });
  }

  actorOf(id: number): number {
    return id;
  }

  read(id: number): Reading | undefined {
    const { world, wanted } = this.timeline;
    const actor = world.actor(id);
    if (!actor) return undefined;
    const reading = readBrain(actor.brain, actor.kind, factsAbout(actor));
    // While it is paused, the odds and times follow the sliders, though no tick has taken their values yet.
    const isPending = wanted !== world.setup && wanted.scene === world.scene && world.tick === this.last;
    const program = isPending && Object.keys(actor.ownOverrides()).length === 0 && wanted.build(actor.kind).program;
    return program ? { ...reading, description: outlineOf(program).description } : reading;
  }

  knobs(): Knob[] {
    const { scene, overrides } = this.timeline.wanted;
    return scene.tunables.map((tunable) => ({
      tunable,
      owner: scene.ownTunables.has(tunable.name) ? undefined : tunable.name.split('.')[0],
      value: currentValue(tunable, overrides),
    }));
  }

  tune(name: string, value: TunableValue): void {
    this.timeline.tune({ [name]: value });
  }

  close(): void {
    this.timeline.breakpoints.clear();
  }
}

/** In order of id, with any boss. */
function nearestTo(hero: LiveActor, actors: readonly LiveActor[]): LiveActor[] {
  const distances = new Float64Array(actors.map(({ x, y }) => hypot(x - hero.x, y - hero.y)));
  const farthest = distances.toSorted()[NEAREST_LISTED];
  return actors.filter(({ spec }, i) => distances[i] <= farthest || spec.boss);
}

function factsAbout(actor: LiveActor): Reading['facts'] {
  const view = viewOfActor(actor);
  const listed = (items: readonly string[]): string | undefined => items.join(', ') || undefined;
  const body = {
    health: `${numberText(view.health)} of ${numberText(view.maxHealth)}`,
    position: pointText(view),
    velocity: pointText({ x: view.vx, y: view.vy }),
    facing: view.facing > 0 ? 'right' : 'left',
    'on the floor': actor.world.isTopDown ? undefined : view.onFloor,
    target: targetOf(actor),
    clip: listed(view.clips.map(({ name, frame, time }) => `${name}, frame ${frame}, ${numberText(time)} s`)),
    attack: view.attack ?? undefined,
    telegraph: view.telegraph ?? undefined,
    statuses: listed([...view.statuses, ...(['invulnerable', 'staggered'] as const).filter((each) => view[each])]),
    gear: listed(Object.values(view.gear).map(({ name }) => name)),
  };
  const boxes = Object.entries(actor.build.stats.hitboxes).map(([label, { width, height }]): Fact => {
    const open = view.hitboxes.find(({ name }) => name === label);
    const size = `${numberText(open?.width ?? width)} by ${numberText(open?.height ?? height)}`;
    return { label, text: `${open ? 'open' : 'closed'}, ${size}`, lit: open !== undefined };
  });
  return { Body: factsOf(body), 'Senses and path': sensesOf(actor), Hitboxes: boxes };
}

/** By convention a brain keeps the id of whom it is after as `target`. One that does not is after the hero. */
function targetOf(actor: LiveActor): string | undefined {
  const { world, brain } = actor;
  const id = brain?.memory.target;
  if (typeof id !== 'number' && (actor.team === world.hero.team || !brain)) return undefined;
  const target = typeof id === 'number' ? world.actor(id) : world.hero;
  return target ? `${nameOf(target)}, ${numberText(hypot(target.x - actor.x, target.y - actor.y))} tiles away` : 'none';
}

function sensesOf({ world, id }: LiveActor): Fact[] {
  try {
    return world.gizmos(id).map((gizmo) => ({ label: gizmo.label, text: gizmoText(gizmo), lit: gizmo.lit }));
  } catch (error) {
    return [{ label: 'gizmos', text: (error as Error).message }];
  }
}

function gizmoText(gizmo: Gizmo): string {
  if (gizmo.lit !== undefined) return gizmo.lit ? 'yes' : 'no';
  if (gizmo.shape === 'circle') return `${numberText(gizmo.radius)} around ${pointText(gizmo.centre)}`;
  if (gizmo.shape === 'box') return `${numberText(gizmo.width)} by ${numberText(gizmo.height)}`;
  const [start, ...rest] = gizmo.points;
  return start ? `to ${pointText(rest.at(-1) ?? start)}${rest.length > 1 ? `, in ${rest.length} legs` : ''}` : 'none';
}
