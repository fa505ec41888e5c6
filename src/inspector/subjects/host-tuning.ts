import type { Program, RunningBrain } from '../../brain/internal.js';
import { currentValue, type Overrides, type TunableValue } from '../../core/index.js';
import { isSameValue } from '../time/tuning.js';
import type { Knob } from './subject.js';

/** The watched brains of one definition. */
interface Group {
  readonly label: string;
  /** Each one's program as its owner tuned it, and as the sliders then did. */
  readonly members: Map<RunningBrain, { own: Program; tuned: Program }>;
  /** The one whose figures the sliders start from. It outlasts the last member. */
  sample: Program;
  set: Overrides;
  /** Brains that shared a program go on sharing one. */
  programs: WeakMap<Program, Program>;
}

/** What the sliders say, laid over the tuning that a host gave its brains. */
export class HostTuning {
  private readonly groups = new Map<Program['behaviour'], Group>();

  add(brain: RunningBrain): void {
    const { program } = brain;
    const namesakes = [...this.groups.values()].map(({ label }) => label);
    let label = program.name;
    for (let i = 2; namesakes.includes(label); i++) label = `${program.name} (${i})`;
    const group = this.groups.get(program.behaviour) ?? {
      label,
      members: new Map(),
      sample: program,
      set: {},
      programs: new WeakMap(),
    };
    this.groups.set(program.behaviour, group);
    const tuned = tunedBy(group, program);
    group.members.set(brain, { own: program, tuned });
    brain.program = tuned;
  }

  remove(brain: RunningBrain): void {
    const { behaviour } = brain.program;
    const { members, set } = this.groups.get(behaviour) as Group;
    members.delete(brain);
    if (members.size + Object.keys(set).length === 0) this.groups.delete(behaviour);
  }

  knobs(shown: RunningBrain | undefined): Knob[] {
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

  /** Back at the figure that it started from, a slider lets every brain have its own again. */
  tune(fullName: string, value: TunableValue): void {
    const [label, ...path] = fullName.split('.');
    const name = path.join('.');
    const group = [...this.groups.values()].find((each) => each.label === label) as Group;
    const { sample, members } = group;
    const { [name]: _, ...others } = group.set;
    const checked = sample.tuned({ ...others, [name]: value }).overrides[name];
    const isReset = isSameValue(checked, sample.overrides[name] ?? sample.tunables.get(name)?.value);
    const next = { set: isReset ? others : { ...others, [name]: checked }, programs: new WeakMap() };
    // A refusal comes before any brain has changed.
    const changes = [...members.keys()].map((brain) => {
      const own = ownProgramOf(brain, group);
      return { brain, own, tuned: tunedBy(next, own) };
    });
    Object.assign(group, next);
    for (const { brain, own, tuned } of changes) {
      members.set(brain, { own, tuned });
      brain.program = tuned;
    }
  }
}

function tunedBy({ set, programs }: Pick<Group, 'set' | 'programs'>, own: Program): Program {
  const tuned = programs.get(own) ?? own.tuned(set);
  programs.set(own, tuned);
  return tuned;
}

/** If its owner has tuned it since, that is what counts. */
function ownProgramOf(brain: RunningBrain, { members }: Group): Program {
  const member = members.get(brain);
  return member?.tuned === brain.program ? member.own : brain.program;
}
