import { currentValue, hypot, inArgument, type TunableValue } from '../../core/index.js';
import {
  type ActorDetails,
  actorName,
  type Editor,
  type Gizmo,
  type LiveGame,
  type LiveGameActor,
} from '../../game/internal.js';
import { type ActorInfo, type Fact, factsOf, readBrain } from '../actor-info.js';
import { summaryOf } from '../brain-summary.js';
import { combatFactsOf } from '../combat-facts.js';
import { numberText, pointText } from '../text.js';
import type { ActorTrack } from '../time/actor-track.js';
import type { TimelineMarker } from '../time/recording.js';
import type { RunningTimeline } from '../time/running-timeline.js';
import { type InspectorSource, MAX_LISTED_ACTORS, type TunableEntry } from './source.js';

const NEAREST_LISTED = 100;

/** A fight on a timeline, in a world or in a game of the user's own. */
export class TimelineSource implements InspectorSource {
  /** The info that was read last. It is shown while the game is busy and cannot be read. */
  private latest: { readonly id: number; readonly info: ActorInfo | undefined } | undefined;

  constructor(readonly timeline: RunningTimeline) {}

  get ticksPerSecond(): number {
    return this.timeline.world.definition.ticksPerSecond;
  }

  get tracks(): ReadonlyMap<number, ActorTrack> {
    return this.timeline.recording.tracks;
  }

  get markers(): readonly TimelineMarker[] {
    return this.timeline.recording.markers;
  }

  get first(): number {
    return this.timeline.first;
  }

  get last(): number {
    return this.timeline.last;
  }

  get now(): number {
    return this.timeline.tick;
  }

  poll(): readonly unknown[] {
    const { world, wanted, paused, speed, isReady, recording } = this.timeline;
    return [world, recording, wanted, paused, speed, isReady, this.now, this.last];
  }

  seek(tick: number): void {
    this.timeline.paused = true;
    this.timeline.seek(tick);
  }

  listActors(): { id: number; name: string }[] {
    const { actors, hero } = this.timeline.world;
    // A whole crowd is too long a list to draw or to read. The user can still click on an actor that is not listed.
    const near = actors.length > MAX_LISTED_ACTORS ? nearestTo(hero, actors) : actors;
    return near
      .filter(({ projectile, brain }) => brain || !projectile)
      .map((actor) => ({ id: actor.id, name: actorName(actor) }));
  }

  /** Prefers a boss, then the nearest foe that has states, then the hero. */
  defaultActor(): number {
    const { actors, hero, editor } = this.timeline.world;
    const rank = (actor: LiveGameActor): number => (actor.boss ? -1 : hypot(actor.x - hero.x, actor.y - hero.y));
    // In a game of the user's own, a foe can have states without having a brain.
    const foes = actors.filter(({ team, brain, projectile }) => team === 'foe' && (brain || !editor) && !projectile);
    return foes.reduce((best, each) => (rank(each) < rank(best) ? each : best), foes[0] ?? hero).id;
  }

  idOf(actor: unknown): number {
    return inArgument.number(actor, 'inspector › selected', { integer: true });
  }

  actorOf(id: number): number {
    return id;
  }

  infoOf(id: number): ActorInfo | undefined {
    if (this.timeline.isReady) this.latest = { id, info: this.readNow(id) };
    return this.latest?.id === id ? this.latest.info : undefined;
  }

  tunables(): TunableEntry[] {
    const { definition, overrides } = this.timeline.wanted;
    const { tunables, ownTunables = definition.allTunables } = definition;
    return tunables.map((tunable) => ({
      tunable,
      owner: ownTunables.has(tunable.name) ? undefined : tunable.name.split('.')[0],
      value: currentValue(tunable, overrides),
    }));
  }

  tune(name: string, value: TunableValue): void {
    this.timeline.tune({ [name]: value });
  }

  close(): void {
    this.timeline.breakpoints.clear();
  }

  private readNow(id: number): ActorInfo | undefined {
    const { world, wanted } = this.timeline;
    const actor = world.actor(id);
    if (!actor) return undefined;
    const info = readBrain(actor.brain, actor.kind, factsAbout(world, actor));
    // While the game is paused, the odds and times follow the sliders, although no tick has used the new values yet.
    const isPending = wanted.overrides !== world.overrides && wanted.definition === world.definition;
    const program = isPending && world.tick === this.last && world.editor?.programWith(id, wanted.overrides);
    return program ? { ...info, description: summaryOf(program).description } : info;
  }
}

/** The actors nearest to the hero, and every boss, in order of id. */
function nearestTo(hero: LiveGameActor, actors: readonly LiveGameActor[]): LiveGameActor[] {
  const distances = new Float64Array(actors.map(({ x, y }) => hypot(x - hero.x, y - hero.y)));
  const maxDistance = distances.toSorted()[NEAREST_LISTED];
  return actors.filter(({ boss }, i) => distances[i] <= maxDistance || boss);
}

function factsAbout(game: LiveGame, actor: LiveGameActor): ActorInfo['facts'] {
  const { editor } = game;
  const details = editor?.detailsOf(actor.id);
  const listed = (items: readonly string[] = []): string | undefined => items.join(', ') || undefined;
  const body = {
    health: `${numberText(actor.health)} of ${numberText(actor.maxHealth)}`,
    position: pointText(actor),
    velocity: pointText({ x: actor.vx, y: actor.vy }),
    size: editor ? undefined : `${numberText(actor.width)} by ${numberText(actor.height)}`,
    facing: details && (details.facing > 0 ? 'right' : 'left'),
    // In a user's own game, foekit can only guess whether an actor stands on something, so the row is left out.
    'on the floor': editor && game.perspective === 'side' ? actor.onFloor : undefined,
    poise: details?.poise && `${numberText(details.poise.left)} of ${numberText(details.poise.max)}`,
    target: targetOf(game, actor, details),
    'part of': actor.owner && actorName(actor.owner),
    'held by': actor.heldBy && actorName(actor.heldBy),
    holding: details?.holding && actorName(details.holding),
    clip: listed(details?.clips.map(({ name, frame, time }) => `${name}, frame ${frame}, ${numberText(time)} s`)),
    attack: actor.attack,
    telegraph: actor.telegraph,
    statuses: listed(details?.statuses),
    gear: listed(details?.gear),
  };
  return {
    Body: factsOf(body),
    'Senses and path': editor ? sensesOf(editor, actor.id) : [],
    Hitboxes: [],
    ...(details && combatFactsOf(details)),
  };
}

/**
 * By convention, a brain keeps its target's id in `memory.target`. An enemy brain without that key is taken to target
 * the hero, or the one of several heroes that it has chosen.
 */
function targetOf(game: LiveGame, actor: LiveGameActor, details: ActorDetails | undefined): string | undefined {
  const { brain } = actor;
  const id = brain?.memory.target;
  if (typeof id !== 'number' && (actor.team === game.hero.team || !brain)) return undefined;
  const target = typeof id === 'number' ? game.actor(id) : (details?.hero ?? game.hero);
  return target
    ? `${actorName(target)}, ${numberText(hypot(target.x - actor.x, target.y - actor.y))} tiles away`
    : 'none';
}

function sensesOf(editor: Editor, id: number): Fact[] {
  try {
    return editor.gizmosOf(id).map((gizmo) => ({ label: gizmo.label, text: gizmoText(gizmo), lit: gizmo.lit }));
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
