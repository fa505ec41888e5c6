// What the adapters for Excalibur and Kaplay share: their options, and a host that reads its walls from a scene.
import { inArgument } from '../core/index.js';
import type { Engine, Foes, FoesOptions, Host, Wall } from './api.js';
import { COMMON_OPTIONS, hostFoes, type SpriteHost } from './host.js';
import { type Child, type SceneSolids, SceneWalls } from './scene-walls.js';

/** The options of an adapter that finds the walls in a scene, and draws the bullets there. */
export interface SceneOptions<Sprite, Hero, Solid, Look> extends FoesOptions<Sprite, Hero> {
  /**
   * What foes collide with: objects of the scene, tags of such objects, or rectangles in pixels. They are read on each frame.
   * The default is every tile map and every collider that is fixed in place.
   */
  readonly walls?: Solid | string | Wall | readonly (Solid | string | Wall)[] | (() => Iterable<Solid | string | Wall>);
  /** The tag of one-way platforms. Default `oneWay`. */
  readonly oneWay?: string;
  /** The look of each style of bullet, by the style's name, or `default`. With false, your game draws the bullets. */
  readonly bullets?: false | Readonly<Record<string, Look>>;
  /** The z of bullets and plain sprites. By default it is 1 more than the hero's. */
  readonly z?: number;
}

/** The foes of a scene, which step by themselves. */
export interface SceneFoes<Sprite, Hero = Sprite> extends Foes<Sprite, Hero> {
  /** Releases every foe, and takes foekit out of the scene. */
  stop(): void;
}

type Options = SceneOptions<unknown, unknown, unknown, unknown>;

/** Checks the options that are not the host's own, and fills in their defaults. */
export function sceneSettings<Look>(
  place: string,
  options: Pick<SceneOptions<never, unknown, never, Look>, 'hero' | 'oneWay' | 'bullets' | 'z'>,
) {
  inArgument.record(options, place, [...COMMON_OPTIONS, 'walls', 'oneWay', 'bullets', 'z']);
  return {
    oneWay: inArgument.text(options.oneWay ?? 'oneWay', `${place} › oneWay`),
    z: inArgument.number(options.z ?? (Object(options.hero).z ?? 0) + 1, `${place} › z`),
    bullets: options.bullets ?? {},
  };
}

/** A host whose tiles and walls are those of a scene. */
export interface SceneHost<Sprite, Hero> {
  readonly host: Host<Sprite, Hero>;
  /** Reads the scene again, and takes the steps that are due. */
  update(seconds: number): void;
  /** Measures the scene again, and puts each foe where its sprite is. This is for when pictures have got their sizes. */
  measureAgain(): void;
}

export function sceneHost<Sprite, Hero, Solid extends Child>(
  engine: Engine<Sprite>,
  solids: SceneSolids<Solid>,
  options: FoesOptions<Sprite, Hero>,
): SceneHost<Sprite, Hero> {
  const { walls: given, oneWay, bullets, z, ...common } = options as Options;
  const scene = new SceneWalls(solids, options as Options);
  const firstHeroes = [options.hero, options.otherHeroes].flat() as unknown[];
  scene.read((each) => firstHeroes.includes(each));
  const host = hostFoes(engine, {
    ...(common as FoesOptions<Sprite, Hero>),
    tiles: scene.grid,
    walls: () => scene.walls,
  });
  const inner = host as unknown as SpriteHost;
  const readScene = (newFoe?: Sprite): void => {
    const heroes: unknown[] = [host.hero, ...host.otherHeroes];
    scene.read((each) => each === newFoe || heroes.includes(each) || host.of(each) !== undefined);
  };

  // The game may have changed the scene since the last step, and a new foe may have been a wall until now. Reading a large
  // scene is slow, so the other foes that are added in the same frame use the same reading.
  let isReadForAdding = false;
  const add = host.add.bind(host);
  host.add = (kind, sprite, foeOptions) => {
    const place = `foes.add › ${kind?.name} › sprite`;
    engine.checkSprite?.(sprite, place);
    if (!isReadForAdding || scene.hasSolidIn(sprite)) {
      readScene(sprite);
      inner.refreshWalls();
      isReadForAdding = true;
    }
    if (!engine.isDisabled?.(sprite)) scene.grid?.checkHolds(engine.boxOf(sprite), options.perspective, place);
    return add(kind, sprite, foeOptions);
  };
  return {
    host,
    update(seconds) {
      readScene();
      isReadForAdding = false;
      host.update(seconds);
    },
    measureAgain() {
      scene.forgetGrid();
      readScene();
      inner.refreshWalls();
      inner.act(() => {
        for (const foe of inner.all) if (foe.isInFight) foe.placeAtSprite();
      });
    },
  };
}
