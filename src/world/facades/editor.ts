// The ways in which the inspector changes a world while it runs, and looks inside it.
import type { Program } from '../../brain/internal.js';
import { isFoekitError, type Overrides } from '../../core/index.js';
import type { ActorDetails, Editor, FightSetup, GameSpec, LiveGame, Migration } from '../../game/internal.js';
import { ownOverrides } from '../definitions/kind.js';
import { currentTunableName } from '../definitions/renames.js';
import { type SceneSpec, Setup } from '../definitions/scene.js';
import { partsOf } from '../state/relations.js';
import { type ActorState, combatOf, type WorldState } from '../state/state.js';
import { findBreakingChange, migrateWorld } from '../storage/hot-reload.js';
import { victimOf } from '../systems/grabs.js';
import { chosenHero } from '../systems/targets.js';
import { prepareEdits } from '../tick/edits.js';
import type { Edit, Gizmo, World } from '../types.js';
import { startWorld } from './start.js';
import { viewOfActor } from './view.js';

type EditedWorld = WorldState & LiveGame & Pick<World, 'gizmos'> & { copy(): WorldState };

export class WorldEditor implements Editor {
  startOptions: Editor['startOptions'] = {};
  /** The setup that was built last. The inspector asks about the same values on every frame while it is paused. */
  private lastSetup: { readonly overrides: Overrides; readonly setup: Setup } | undefined;

  constructor(
    private readonly world: EditedWorld,
    private readonly createWorld: (setup: Setup) => EditedWorld,
  ) {}

  checkEdits(edits: readonly Edit[]): void {
    prepareEdits(this.world, edits);
  }

  checkTuning(scene: GameSpec, overrides: Overrides): void {
    this.setupWith(scene as SceneSpec, overrides);
  }

  prepare(scene: GameSpec): Promise<void> | undefined {
    return (scene as SceneSpec).physics?.load();
  }

  tunableNameIn(scene: GameSpec, name: string): string {
    return scene.allTunables.has(name) ? name : currentTunableName((scene as SceneSpec).renamed, name);
  }

  migrate(game: GameSpec, set: Overrides, options: Pick<FightSetup, 'level' | 'spawn'>): Migration {
    const { world, createWorld } = this;
    const scene = game as SceneSpec;
    const restart = (reason: string): Migration => ({
      game: startWorld(scene, { ...options, seed: world.seed, set }, createWorld),
      isFresh: true,
      losses: [reason, 'So the fight starts again.'],
    });
    const change = findBreakingChange(world.setup, scene, set, !options.level);
    if (change) return restart(`The ${change} has changed.`);
    try {
      const migrated = migrateWorld(world.copy(), scene, set, createWorld);
      return { game: migrated.world, isFresh: false, losses: migrated.losses };
    } catch (error) {
      if (isFoekitError(error) && error.kind === 'save') return restart(error.message);
      throw error;
    }
  }

  programWith(id: number, overrides: Overrides): Program | undefined {
    const actor = this.world.actor(id) as ActorState;
    if (Object.keys(ownOverrides(actor.tunedKind)).length > 0) return undefined;
    return this.setupWith(this.world.scene, overrides).tunedKind(actor.kind).program;
  }

  detailsOf(id: number): ActorDetails {
    const actor = this.world.actor(id) as ActorState;
    const view = viewOfActor(actor);
    return {
      facing: view.facing,
      clips: view.clips,
      statuses: [
        ...view.statuses,
        ...(['invulnerable', 'staggered'] as const).filter((each) => view[each]),
        ...(view.inHitStop ? ['hit-stop'] : []),
      ],
      gear: Object.values(view.gear).map(({ name }) => name),
      hitboxes: Object.entries(actor.stats.hitboxes).map(([name, declared]) => {
        const open = view.hitboxes.find((box) => box.name === name);
        const state = open ? 'open' : view.warnings.some((box) => box.name === name) ? 'warning' : 'closed';
        // A clip may give an open hitbox its size. The view of any other shape has only the box around it.
        const { width, height } = open && !open.outline ? open : declared;
        return { name, form: declared.form, width, height, state, tags: declared.tags };
      }),
      hurtboxes: actor.stats.hurtboxes ?? [],
      defences: actor.stats.defences.map(({ name, result, superArmour, damage }) => ({
        name,
        effect: result ?? (superArmour ? 'super armour' : `damage times ${damage}`),
        isActive: view.defences.includes(name),
      })),
      poise: view.maxPoise > 0 ? { left: view.poise, max: view.maxPoise } : undefined,
      holding: victimOf(actor),
      parts: partsOf(actor).map((part) => {
        const { partName, detached } = combatOf(part);
        return { name: partName as string, actor: part, isAttached: !detached };
      }),
      hero: chosenHero(actor),
    };
  }

  gizmosOf(id: number): readonly Gizmo[] {
    return this.world.gizmos(id);
  }

  private setupWith(scene: SceneSpec, overrides: Overrides): Setup {
    const { level, seed } = this.world.setup;
    if (this.lastSetup?.overrides !== overrides || this.lastSetup.setup.scene !== scene)
      this.lastSetup = { overrides, setup: new Setup(scene, level, seed, overrides) };
    return this.lastSetup.setup;
  }
}
