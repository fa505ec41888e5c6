// Knows the newest version of each definition in a page. A definition is a brain's definition, a kind or a scene.

/** How a definition was made. */
interface Recipe {
  readonly make: (input: unknown) => object;
  readonly input: unknown;
  /** How many definitions had been made before this one. */
  readonly order: number;
  /** The last edit for which the definitions in `input` were looked at. */
  checkedAt: number;
}

export function isPlainData(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || (Object(value) === value && Object.getPrototypeOf(value) === Object.prototype);
}

export class Versions {
  /** How many definitions have been made so far. */
  count = 0;
  private edits = 0;
  private readonly recipes = new WeakMap<object, Recipe>();
  private readonly nextVersions = new WeakMap<object, object>();

  /** @param onError Is told when a definition cannot be made again from the new versions of its parts. */
  constructor(private readonly onError: (error: unknown) => void) {}

  isDefinition(value: unknown): value is object {
    return this.recipes.has(value as object);
  }

  orderOf(definition: object): number {
    return (this.recipes.get(definition) as Recipe).order;
  }

  define<Input, Definition extends object>(make: (input: Input) => Definition, given: Input): Definition {
    const input = this.mapDefinitions(given, (each) => this.latest(each));
    const definition = make(input);
    // The caller may change its options afterwards, and use them for another definition.
    const kept = isPlainData(input) ? shallowCopy(input) : input;
    this.recipes.set(definition, {
      make: make as Recipe['make'],
      input: kept,
      order: this.count++,
      checkedAt: this.edits,
    });
    return definition;
  }

  /**
   * A definition has a new version if its module has run again. Otherwise it is made again here if a definition that it
   * was made from has a new version, as when the game's own code has made a variant or a scene.
   */
  latest<Definition>(definition: Definition): Definition {
    const newest = this.lastKnown(definition as object);
    const recipe = this.recipes.get(newest);
    if (recipe && recipe.checkedAt !== this.edits) {
      recipe.checkedAt = this.edits;
      const input = this.mapDefinitions(recipe.input, (each) => this.latest(each));
      try {
        if (input !== recipe.input) this.nextVersions.set(newest, this.define(recipe.make, input));
      } catch (error) {
        this.onError(error);
      }
    }
    return this.lastKnown(newest) as Definition;
  }

  laterVersions<Definition extends object>(definition: Definition): Definition[] {
    // This makes the newest version, if it has yet to be made.
    this.latest(definition);
    return this.knownAfter(definition) as Definition[];
  }

  /** Records one edit, with the new version of each definition that it has made again. */
  replace(pairs: ReadonlyMap<object, object>): void {
    this.edits++;
    for (const [old, next] of pairs) if (this.lastKnown(old) !== next) this.nextVersions.set(this.lastKnown(old), next);
  }

  private lastKnown(definition: object): object {
    return this.knownAfter(definition).at(-1) ?? definition;
  }

  private knownAfter(definition: object): object[] {
    const later: object[] = [];
    for (let next = this.nextVersions.get(definition); next; next = this.nextVersions.get(next)) later.push(next);
    return later;
  }

  /** Replaces the definitions in lists and plain objects. Whatever holds no replaced definition stays the same object. */
  private mapDefinitions<Value>(root: Value, map: (definition: object) => object): Value {
    const results = new Map<unknown, unknown>();
    const visit = (value: unknown): unknown => {
      if (this.isDefinition(value)) return map(value);
      if (!isPlainData(value)) return value;
      if (results.has(value)) return results.get(value);
      results.set(value, value);
      let result = value;
      for (const [key, member] of Object.entries(value)) {
        const mapped = visit(member);
        if (Object.is(mapped, member)) continue;
        if (result === value) result = shallowCopy(value);
        result[key] = mapped;
      }
      results.set(value, result);
      return result;
    };
    return visit(root) as Value;
  }
}

function shallowCopy(value: Record<string, unknown>): Record<string, unknown> {
  return Object.assign(Array.isArray(value) ? [] : {}, value);
}
