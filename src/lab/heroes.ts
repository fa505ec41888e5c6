// Lets the bots and the tools, which know of one hero, work in a scene that has several. A hero's view of a world has him
// as its `hero`, and gives him the input. The world itself, which the scene's rules see, is not changed.
import type { GameSpec, Input, LiveGame } from '../game/internal.js';
import type { Remark } from './check/finding.js';
import { groupBy, listed } from './text.js';

const viewsOfWorlds = new WeakMap<LiveGame, readonly LiveGame[]>();

/** The kinds of a scene's heroes, if it has more than one. */
export function severalHeroesOf({ heroes = [] }: GameSpec): string[] | undefined {
  return heroes.length > 1 ? heroes.map(({ kind }) => kind) : undefined;
}

/** The controls that any of a game's heroes has. */
export function controlsOfAnyHero({ controls, heroes = [] }: GameSpec): string[] {
  return [...new Set([...controls, ...heroes.flatMap((hero) => hero.controls)])];
}

/** Each hero's view of a fight. A fight with one hero is its own view, and so is a view. */
export function heroViewsOf(game: LiveGame): readonly LiveGame[] {
  let views = viewsOfWorlds.get(game);
  if (!views) {
    const { heroes = [], heroIndex } = game;
    views = heroes.length > 1 && heroIndex === undefined ? heroes.map((_, i) => heroView(game, i)) : [game];
    viewsOfWorlds.set(game, views);
  }
  return views;
}

/** A user's bot is given a view in place of a world, so the view passes on every member that it does not replace. */
function heroView(world: LiveGame, heroIndex: number): LiveGame {
  const { definition, staging } = world;
  const routed =
    (stepper: Pick<LiveGame, 'step'>): LiveGame['step'] =>
    (input, edits) => {
      const inputs: (Input | undefined)[] = [];
      inputs[heroIndex] = input;
      return stepper.step(inputs as unknown as Input, edits);
    };
  const replaced: Partial<LiveGame> = {
    heroIndex,
    definition: { ...definition, controls: definition.heroes?.[heroIndex].controls ?? [] },
    staging: staging?.forHero(heroIndex),
    step: routed(world),
    lookahead() {
      const lookahead = world.lookahead();
      return { ...lookahead, game: heroView(lookahead.game, heroIndex) };
    },
    record() {
      const recorder = world.record();
      return { ...recorder, step: routed(recorder) };
    },
  };
  const members = new Map<PropertyKey, unknown>(Object.entries(replaced));
  return new Proxy(world, {
    get(_, key) {
      if (key === 'hero') return world.actors[heroIndex];
      // For this hero the fight is lost when he dies, even if the others fight on.
      if (key === 'outcome') return world.outcome ?? (world.actors[heroIndex].health > 0 ? undefined : 'lost');
      const member = members.get(key) ?? world[key as keyof LiveGame];
      if (typeof member !== 'function' || members.has(key)) return member;
      return members.set(key, member.bind(world)).get(key);
    },
    set: (_, key, value) => Reflect.set(world, key, value),
  });
}

/**
 * The game that one hero plays when the others are out of the fight, so that every enemy goes for him. A game with one
 * hero is returned as it is.
 */
export function soloGame(definition: GameSpec, heroIndex: number): GameSpec {
  if (!severalHeroesOf(definition)) return definition;
  return {
    ...definition,
    controls: definition.heroes?.[heroIndex].controls ?? [],
    async start(setup) {
      const world = await definition.start(setup);
      const view = heroViewsOf(world)[heroIndex];
      // An enemy may look for living heroes by itself, so the others are dead unless that would end the fight.
      const { game: copy } = view.lookahead();
      killOtherHeroes(copy);
      copy.step();
      if (!copy.outcome) killOtherHeroes(view);
      view.staging?.suspendOtherHeroes();
      return view;
    },
  };
}

function killOtherHeroes(view: LiveGame): void {
  for (const other of view.heroes ?? []) if (other !== view.hero) view.setHealth?.(other.id, 0);
}

/** The `hero` field of a result, which counts from 1. A game with one hero leaves it out. */
export function heroField(definition: GameSpec, heroIndex: number): { readonly hero?: number } {
  return severalHeroesOf(definition) ? { hero: heroIndex + 1 } : {};
}

/** The words that follow an attack's name in a scene with several heroes, such as ` against hero 2`. */
export function againstHero({ hero }: { readonly hero?: number }): string {
  return hero === undefined ? '' : ` against hero ${hero}`;
}

/** Says of a message that it holds for one hero, counted from 1, with the others out of the fight. */
export function forHeroAlone(hero: number, message: string): string {
  return `For hero ${hero} alone: ${message}`;
}

/** Names the heroes that a tool has judged, and says that it judged them one at a time. */
export function describeSoloHeroes(kinds: readonly string[]): string {
  return `${listed(kinds.map((kind, i) => `hero ${i + 1} (${kind})`))}, each with the others out of the fight`;
}

/** Joins the notes that were made for each hero. A note that does not hold for them all says whom it is about. */
export function mergeHeroNotes(notesOfEach: readonly (readonly Remark[])[]): Remark[] {
  const all = notesOfEach.flatMap((notes, i) => notes.map((note) => ({ note, hero: i + 1 })));
  return groupBy(all, ({ note }) => JSON.stringify(note)).flatMap((same) => {
    const [{ note }] = same;
    const heroes = [...new Set(same.map(({ hero }) => hero))];
    if (heroes.length === notesOfEach.length) return note;
    return heroes.map((hero) => ({ ...note, where: note.where + againstHero({ hero }) }));
  });
}
