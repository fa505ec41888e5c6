import { RunningBrain } from '../../brain/internal.js';
import { inArgument, overridesFor, refuse } from '../../core/index.js';
import { POSITION_RANGE } from '../../game/internal.js';
import type { Launch } from '../actor.js';
import { type Build, rebuilt } from '../kinds/kind-spec.js';
import { IDS, MOST_ACTORS, SPEEDS } from '../rules.js';
import type { Simulation } from '../simulation.js';
import { checkedLoad } from '../things.js';
import { EMPTY, type Origin } from './actor-state.js';
import { freeSpotNear } from './footprint.js';
import { LiveActor } from './live-actor.js';

const LAUNCH_KEYS = ['x', 'y', 'z', 'vx', 'vy', 'vz', 'damage', 'force', 'inflicts'];

export function place(world: Simulation, build: Build, x: number, y: number, randomState: number): LiveActor {
  const { kind } = build;
  const isHero = world.actors.length === 0;
  const team = kind.team ?? (isHero ? 'hero' : 'foe');
  const actor = create(
    world,
    build,
    { team, shooter: 0, touch: kind.isProjectile ? kind.name : 'contact', load: undefined },
    randomState,
  );
  actor.facing = kind.facing ?? (isHero || x <= world.hero.x ? 1 : -1);
  if (world.isTopDown) actor.needExtras().heading = Object.freeze({ x: actor.facing, y: 0 });
  return admit(actor, x, y);
}

export function fire(shooter: LiveActor, kind: string, shot: Launch): void {
  const { world, brain } = shooter;
  const build = world.setup.build(kind);
  const { isProjectile, team = shooter.team } = build.kind;
  inArgument.record(shot, 'fire', LAUNCH_KEYS);
  const toMiddle = (shooter.height - build.stats.height) / 2;
  const {
    x = shooter.x,
    y = shooter.y - (world.isTopDown ? 0 : toMiddle),
    z = shooter.z + toMiddle,
    vx = 0,
    vy = 0,
    vz = 0,
    ...rest
  } = shot;
  for (const [name, value] of Object.entries({ x, y, z })) inArgument.number(value, `fire › ${name}`, POSITION_RANGE);
  for (const [name, value] of Object.entries({ vx, vy, vz })) inArgument.number(value, `fire › ${name}`, SPEEDS);
  const load = Object.keys(rest).length > 0 ? checkedLoad(rest, inArgument, 'fire') : undefined;

  const attack = brain?.attack ?? (shooter.spec.isProjectile ? shooter.origin.touch : kind);
  const origin = { team, shooter: shooter.id, touch: isProjectile ? attack : 'contact', load };
  const actor = create(world, build, origin, build.program ? (brain ?? world).random.branch() : 0);
  actor.facing = shooter.facing;
  actor.move(vx, vy);
  if (world.isTopDown && isProjectile) Object.assign(actor.needExtras(), { z, fromZ: z, vz });
  // A creature that is summoned into a wall could never be reached, so it comes out at its summoner instead.
  const spot = isProjectile ? { x, y } : (freeSpotNear(world.level, world.isTopDown, { x, y }, build.stats) ?? shooter);
  admit(actor, spot.x, spot.y);
}

export function become(actor: LiveActor, kind: string): void {
  const { world } = actor;
  if (world.setup.build(kind).kind.isProjectile !== actor.spec.isProjectile) {
    refuse('argument', actor.kind, `it cannot become a ${kind}, as only one of them is a projectile.`);
  }
  world.afterTick(() => {
    const old = actor.brain;
    const shared = world.setup.build(kind);
    const build = rebuilt(shared, overridesFor(shared.kind.byName, actor.ownOverrides()), kind);
    old?.stop();
    world.report(actor, { event: 'remove', name: actor.kind });
    const brain = build.program && new RunningBrain(build.program, actor, (old ?? world).random.branch());
    for (const key in brain?.memory) {
      if (old && Object.hasOwn(old.memory, key) && brain.program.memory.accepts(key, old.memory[key]))
        brain.memory[key] = old.memory[key];
    }
    Object.assign(actor, {
      spec: build.kind,
      build,
      brain,
      strikes: EMPTY,
      loops: EMPTY,
      life: Math.min(actor.life, build.stats.health),
    });
    world.roster.forget();
    announce(actor);
    brain?.start();
  });
}

function create(world: Simulation, build: Build, origin: Origin, randomState: number): LiveActor {
  if (world.actors.length >= MOST_ACTORS)
    refuse('argument', world.scene.name, `a world holds at most ${MOST_ACTORS} actors.`);
  if (world.roster.nextId >= IDS.max) refuse('argument', world.scene.name, 'this world has used all of its ids.');
  return new LiveActor(world, world.roster.nextId++, build, origin, randomState);
}

function admit(actor: LiveActor, x: number, y: number): LiveActor {
  const { world } = actor;
  actor.teleport(x, y);
  world.roster.add(actor);
  announce(actor);
  world.runKindRule(actor, 'start');
  actor.brain?.start();
  if (!world.isStepping) world.throwFault();
  return actor;
}

function announce(actor: LiveActor): void {
  actor.world.watch(actor);
  actor.world.report(actor, { event: 'spawn', name: actor.kind });
}
