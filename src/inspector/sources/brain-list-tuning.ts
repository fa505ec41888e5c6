// The sliders of the Tuning tab, for brains that the user's own engine ticks.
import type { Program, RunningBrain } from '../../brain/internal.js';
import { carriedOverrides, currentValue, type Overrides, renameKeys, type TunableValue } from '../../core/index.js';
import { isSameValue } from '../../game/internal.js';
import type { TunableEntry } from './source.js';

/** The watched brains that share one definition. */
interface TuningGroup {
  readonly label: string;
  /** For each brain, its program as the engine tuned it (`own`), and with the sliders applied on top (`tuned`). */
  readonly members: Map<RunningBrain, { own: Program; tuned: Program }>;
  /** The program whose values the sliders start from. It is kept after the last member has gone. */
  sample: Program;
  /** The values of the sliders that have been moved. */
  set: Overrides;
  /** Maps each `own` program to its `tuned` program, so that brains that shared a program still share one. */
  programs: WeakMap<Program, Program>;
}

/** Applies the sliders' values on top of the tuning that the engine gave each brain. */
export class BrainListTuning {
  private readonly groups = new Map<Program['behaviour'], TuningGroup>();
  /** The group that each brain was put in. After a reload, that is the group of the brain's old definition. */
  private readonly groupOf = new Map<RunningBrain, TuningGroup>();

  /** @param own The brain's program without the sliders. */
  add(brain: RunningBrain, own = brain.program): void {
    const group = this.groups.get(own.behaviour) ?? this.addGroup(own, brain, this.takeEmptyGroup(own.name));
    const tuned = tunedBy(group, own);
    if (tuned !== brain.program) brain.prepareTuning(tuned)();
    group.members.set(brain, { own, tuned });
    this.groupOf.set(brain, group);
  }

  remove(brain: RunningBrain): void {
    const { members, set, sample } = this.groupOf.get(brain) as TuningGroup;
    members.delete(brain);
    this.groupOf.delete(brain);
    if (members.size + Object.keys(set).length === 0) this.groups.delete(sample.behaviour);
  }

  /**
   * Moves the brains that have taken a new definition to the group of that definition, and returns them. Their sliders go
   * with them, except where the edit has changed a tunable's default.
   */
  followReloads(): RunningBrain[] {
    const reloaded = [...this.groupOf].filter(([brain, { sample }]) => brain.program.behaviour !== sample.behaviour);
    const moves = reloaded.map(([brain, from]) => ({ brain, from, own: withoutSliders(brain, from) }));
    for (const { brain, from } of moves) {
      from.members.delete(brain);
      // An old group goes first, so that the new group can have its label.
      if (from.members.size === 0) this.groups.delete(from.sample.behaviour);
    }
    for (const { brain, from, own } of moves) {
      if (!this.groups.has(own.behaviour)) this.addGroup(own, brain, from);
      this.add(brain, own);
    }
    return moves.map(({ brain }) => brain);
  }

  /** A definition may be edited while it has no brains. Its next brain then comes with a new definition of the same name. */
  private takeEmptyGroup(name: string): TuningGroup | undefined {
    const group = [...this.groups.values()].find(({ members, sample }) => members.size === 0 && sample.name === name);
    if (group) this.groups.delete(group.sample.behaviour);
    return group;
  }

  /** @param earlier The group of an earlier version of the definition, whose sliders the new group starts with. */
  private addGroup(sample: Program, brain: RunningBrain, earlier: TuningGroup | undefined): TuningGroup {
    const taken = [...this.groups.values()].map(({ label }) => label);
    let label = sample.name;
    for (let i = 2; taken.includes(label); i++) label = `${sample.name} (${i})`;
    const set = earlier ? carriedSliders(earlier, sample, brain) : {};
    const group = { label, members: new Map(), sample, set, programs: new WeakMap() };
    this.groups.set(sample.behaviour, group);
    return group;
  }

  tunables(shown: RunningBrain | undefined): TunableEntry[] {
    return [...this.groups.values()].flatMap((group) => {
      const [first] = group.members.keys();
      const brain = shown && group.members.has(shown) ? shown : first;
      if (brain) group.sample = ownProgramOf(brain, group);
      const { label, sample, set } = group;
      return [...sample.tunables.values()].map((tunable) => ({
        tunable: { ...tunable, name: `${label}.${tunable.name}`, value: currentValue(tunable, sample.overrides) },
        owner: label,
        value: currentValue(tunable, { ...sample.overrides, ...set }),
      }));
    });
  }

  /**
   * Sets a tunable in every brain of a group. Moving a slider back to its starting value restores each brain's own
   * value.
   */
  tune(fullName: string, value: TunableValue): void {
    const [label, ...path] = fullName.split('.');
    const name = path.join('.');
    const group = [...this.groups.values()].find((each) => each.label === label) as TuningGroup;
    const { sample, members } = group;
    const { [name]: _, ...others } = group.set;
    const checked = sample.tuned({ ...others, [name]: value }).overrides[name];
    const isReset = isSameValue(checked, sample.overrides[name] ?? sample.tunables.get(name)?.value);
    const next = { set: isReset ? others : { ...others, [name]: checked }, programs: new WeakMap() };
    // All the programs are built first, so that an invalid value throws before any brain has changed.
    const changes = [...members.keys()].map((brain) => {
      const own = ownProgramOf(brain, group);
      const tuned = tunedBy(next, own);
      return { brain, own, tuned, apply: brain.prepareTuning(tuned) };
    });
    Object.assign(group, next);
    for (const { brain, own, tuned, apply } of changes) {
      members.set(brain, { own, tuned });
      apply();
    }
  }
}

function tunedBy({ set, programs }: Pick<TuningGroup, 'set' | 'programs'>, own: Program): Program {
  const tuned = programs.get(own) ?? own.tuned(set);
  programs.set(own, tuned);
  return tuned;
}

/**
 * A brain's program without the sliders. If the engine has tuned the brain since they were applied, that tuning counts.
 */
function ownProgramOf(brain: RunningBrain, { members }: TuningGroup): Program {
  const member = members.get(brain);
  return member?.tuned === brain.program ? member.own : brain.program;
}

/** Gives the names of tunables the form that they have in a new version of their definition. */
function withNamesOf({ renamed }: Program, overrides: Overrides): Overrides {
  return renameKeys(overrides, (name) => renamed.tunables.get(name)) as Overrides;
}

/** Returns those of some values that a brain, and its body, can take on top of a program. */
function takenBy(brain: RunningBrain, program: Program, values: Overrides): Overrides {
  return carriedOverrides(values, program.tunables, (each) => brain.prepareTuning(program.tuned(each)), '', []);
}

/** The program that a reloaded brain would have if no slider of its old group had been moved. */
function withoutSliders(brain: RunningBrain, { members, set }: TuningGroup): Program {
  const { program } = brain;
  const moved = Object.keys(withNamesOf(program, set));
  if (moved.length === 0) return program;
  const before = Object.entries(withNamesOf(program, members.get(brain)?.own.overrides ?? {}));
  const others = Object.entries(program.overrides).filter(([name]) => !moved.includes(name));
  const own = Object.fromEntries([...others, ...before.filter(([name]) => moved.includes(name))]);
  return program.untuned().tuned(takenBy(brain, program.untuned(), own));
}

/** The values of an old group's sliders that still apply. A default that was edited in the file wins over a slider. */
function carriedSliders({ set, sample }: TuningGroup, own: Program, brain: RunningBrain): Overrides {
  const hasSameDefault = ([name]: [string, TunableValue]): boolean => {
    const [before, now] = [sample.tunables.get(name), own.tunables.get(own.renamed.tunables.get(name) ?? name)];
    return before !== undefined && now !== undefined && isSameValue(before.value, now.value);
  };
  return takenBy(brain, own, withNamesOf(own, Object.fromEntries(Object.entries(set).filter(hasSameDefault))));
}
