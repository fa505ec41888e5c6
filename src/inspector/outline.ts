import type { BehaviourDescription, Description, GoalDescription, StateDescription } from '../brain/index.js';
import { allWithin, type Part, type Program, partsOf, type Scope } from '../brain/internal.js';

/** What a state means to the player. */
export type Tone = 'attack' | 'telegraph' | 'plain';

/** What the inspector works out from a definition, once. */
export class Outline {
  readonly description: Description;
  readonly parts: readonly Part[];
  /** By name. A name that two goals share is left out. */
  readonly goals = new Map<string, GoalDescription | undefined>();
  private readonly ids: ReadonlyMap<Scope, string>;
  /** Of the goals and the innermost states, but not of a parallel state's regions, which are always there. */
  private readonly tones = new Map<string, Tone>();

  constructor(program: Program) {
    this.description = program.describe();
    this.parts = allWithin(partsOf(program.behaviour));
    this.ids = new Map(this.parts.map(({ scope, id }) => [scope, id]));
    this.survey(this.description.root);
  }

  idOf(scope: Scope): string {
    return this.ids.get(scope) as string;
  }

  /** A few words for what is active, the latest first. */
  captionOf(states: readonly string[]): { label: string; tone: Tone } {
    const telling = states.filter((name) => this.tones.has(name));
    const tones = telling.map((name) => this.tones.get(name));
    return {
      label: telling.toReversed().join(' + ') || (states[0] ?? ''),
      tone: (['attack', 'telegraph'] as const).find((tone) => tones.includes(tone)) ?? 'plain',
    };
  }

  private survey(behaviour: BehaviourDescription): void {
    if (behaviour.type === 'goals') {
      for (const goal of behaviour.goals) {
        const { name, body } = goal;
        this.goals.set(name, this.goals.has(name) ? undefined : goal);
        this.tones.set(name, toneOf(body));
        this.survey(body);
      }
      return;
    }
    if (behaviour.run) this.survey(behaviour.run);
    for (const state of behaviour.states) {
      const isInnermost = state.states.length === 0 && !state.run && !behaviour.parallel;
      if (isInnermost || toneOf(state) !== 'plain') this.tones.set(state.name, toneOf(state));
      this.survey(state);
    }
  }
}

export function toneOf({ attack, telegraph }: StateDescription): Tone {
  return attack !== null ? 'attack' : telegraph !== null ? 'telegraph' : 'plain';
}

const outlines = new WeakMap<Program, Outline>();

export function outlineOf(program: Program): Outline {
  const outline = outlines.get(program) ?? new Outline(program);
  outlines.set(program, outline);
  return outline;
}
