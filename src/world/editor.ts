// The ways in which the inspector changes a world while it runs, and looks inside it.
import type { Program } from '../brain/internal.js';
import type { Overrides } from '../core/index.js';
import type { ActorDetails, Edit, Editor, FightSetup, GameSpec, Gizmo, Migration } from '../game/internal.js';
import type { LiveActor } from './actors/live-actor.js';
import type { SceneSpec } from './scenes/scene-spec.js';
import { Setup } from './scenes/setup.js';
import { startWorld } from './scenes/start.js';
import { succeed } from './scenes/succession.js';
import type { Simulation } from './simulation.js';
import { prepareEdits } from './step/edits.js';
import { viewOfActor } from './view.js';

export class WorldEditor implements Editor {
  /** The setup that was built last. The inspector asks about the same values on every frame while it is paused. */
  private tried: { readonly overrides: Overrides; readonly setup: Setup } | undefined;

  constructor(private readonly world: Simulation) {}

  checkEdits(edits: readonly Edit[]): void {
    prepareEdits(this.world, edits);
  }

  checkTuning(scene: GameSpec, overrides: Overrides): void {
    this.setupWith(scene as SceneSpec, overrides);
  }

  prepare(scene: GameSpec): Promise<void> | undefined {
    return (scene as SceneSpec).physics?.load();
  }

  migrate(scene: GameSpec, set: Overrides, options: Pick<FightSetup, 'level' | 'spawn'>): Migration {
    const { world, losses } = succeed(this.world, scene as SceneSpec, set, !options.level);
    if (world) return { game: world, isFresh: false, losses };
    const game = startWorld(scene as SceneSpec, { ...options, seed: this.world.seed, set });
    return { game, isFresh: true, losses: [...losses, 'So the fight starts again.'] };
  }

  programWith(id: number, overrides: Overrides): Program | undefined {
    const actor = this.world.actor(id) as LiveActor;
    if (Object.keys(actor.ownOverrides()).length > 0) return undefined;
    return this.setupWith(this.world.scene, overrides).build(actor.kind).program;
  }

  detailsOf(id: number): ActorDetails {
    const actor = this.world.actor(id) as LiveActor;
    const view = viewOfActor(actor);
    return {
      facing: view.facing,
      clips: view.clips,
      statuses: [...view.statuses, ...(['invulnerable', 'staggered'] as const).filter((each) => view[each])],
      gear: Object.values(view.gear).map(({ name }) => name),
      hitboxes: Object.entries(actor.build.stats.hitboxes).map(([name, { width, height }]) => {
        const open = view.hitboxes.find((box) => box.name === name);
        return { name, width: open?.width ?? width, height: open?.height ?? height, isOpen: open !== undefined };
      }),
    };
  }

  gizmosOf(id: number): readonly Gizmo[] {
    return this.world.gizmos(id);
  }

  private setupWith(scene: SceneSpec, overrides: Overrides): Setup {
    const { level, seed } = this.world.setup;
    if (this.tried?.overrides !== overrides || this.tried.setup.scene !== scene)
      this.tried = { overrides, setup: new Setup(scene, level, seed, overrides) };
    return this.tried.setup;
  }
}
