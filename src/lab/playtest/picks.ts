// Counts the weighted random choices that brains make, so that a playtest can compare the observed odds with the
// declared ones.
import type {
  BehaviourDescription,
  BranchDescription,
  Cause,
  NodeDescription,
  TransitionDescription,
} from '../../brain/index.js';
import { mapValues } from '../../core/index.js';
import type { GameTraceEntry, LiveGame } from '../../game/internal.js';
import { hasConditionalOdds } from '../parts.js';
import { PATH_SEPARATOR } from '../text.js';
import type { PickResult } from './result.js';
import { sumOf } from './statistics.js';
import { type Amounts, addCount, type Counts, compareText, fromAmount, type Tally, toAmount } from './tally.js';

type TransitionEntry = Extract<GameTraceEntry, { event: 'transition' }>;
type StartEntry = Extract<GameTraceEntry, { event: 'start' }>;
type PickTarget = Pick<BranchDescription['targets'][number], 'to' | 'odds'>;
/** What identifies a pick in a tally's keys. It holds all that the result needs to describe the pick. */
type PickIdentity = [
  kind: string,
  state: string | null,
  /** The branch's index within its state, padded so that it sorts as text. */
  order: string,
  branch: string,
  targets: string[],
  isComputed: boolean,
  conditional: boolean,
];

interface DeclaredPick {
  readonly state: string | null;
  readonly branch: string;
  readonly targets: readonly PickTarget[];
  readonly conditional: boolean;
  /** For a pick in a tree: the prefix of its children's paths, and the names of the parts around them. */
  readonly node?: { readonly prefix: string; readonly ancestors: readonly string[] };
  /** The tally's key for each target: the pick's identity as JSON, and then the target's index. */
  readonly keys: readonly string[];
}

const ODDS_DIGITS = 6;

/** Counts one fight's draws. The trace says what was drawn, and the brain's description what else could have been. */
export class PickCounter {
  readonly drawn: Counts = {};
  private readonly odds: Counts = {};
  /** The picks of each actor's brain. They are kept by actor, because each actor can have its own weights. */
  private readonly picks = new Map<string, DeclaredPick[]>();

  constructor(private readonly game: LiveGame) {}

  onTransition(draw: TransitionEntry): void {
    const { from, name, cause } = draw;
    const branch = branchLabel(cause, cause.guards);
    const isDrawn = ({ targets, conditional }: DeclaredPick): boolean =>
      targets.some(({ to, odds }) => to === name && (conditional || (odds ?? cause.odds) === cause.odds));
    const pick = this.picksOf(draw).find((each) => each.state === from && each.branch === branch && isDrawn(each));
    this.add(pick, name);
  }

  /** If a node that starts is the child of a pick, the pick has drawn it. */
  onNodeStart(start: StartEntry): void {
    const { actor, name, path } = start;
    const fitting = this.picksOf(start).filter(
      ({ node, targets }) => node && node.prefix + name === path && targets.some(({ to }) => to === name),
    );
    // One tree can be run from several places, and another can have a node of the same path.
    const active = fitting.length > 0 ? (this.game.actor(actor)?.brain?.states ?? []) : [];
    const pick = fitting.findLast(({ node }) => node?.ancestors.every((outer) => active.includes(outer)));
    this.add(pick, name);
  }

  private add(pick: DeclaredPick | undefined, name: string): void {
    pick?.targets.forEach(({ to, odds }, i) => {
      addCount(this.drawn, pick.keys[i], Number(to === name));
      addCount(this.odds, pick.keys[i], odds ?? 0);
    });
  }

  /** How often each target should have been drawn. */
  expected(): Amounts {
    return mapValues(this.odds, toAmount);
  }

  private picksOf({ actor, kind }: GameTraceEntry): DeclaredPick[] {
    const key = `${actor} ${kind}`;
    let picks = this.picks.get(key);
    if (!picks) {
      const root = this.game.actor(actor)?.brain?.describe().root;
      picks = root ? picksIn(kind, root, null, []) : [];
      this.picks.set(key, picks);
    }
    return picks;
  }
}

export function pickResults({ drawn, expected }: Tally): PickResult[] {
  const identities = new Set(Object.keys(drawn).map((key) => key.replace(/\d+$/, '')));
  return [...identities].sort(compareText).map((identity) => {
    const [kind, state, , branch, names, isComputed, conditional] = JSON.parse(identity) as PickIdentity;
    const counts = names.map((_, i) => drawn[identity + i]);
    const draws = sumOf(counts);
    const targets = names.map((to, i) => ({
      to,
      count: counts[i],
      observed: counts[i] / draws,
      declared: isComputed ? null : Number((fromAmount(expected[identity + i]) / draws).toFixed(ODDS_DIGITS)),
    }));
    return { kind, state, branch, conditional, draws, targets };
  });
}

function picksIn(kind: string, part: BehaviourDescription, state: string | null, ancestors: string[]): DeclaredPick[] {
  if (part.type === 'goals')
    return part.goals.flatMap(({ name, body }) => picksIn(kind, body, null, [...ancestors, name]));
  if (part.type === 'node') return picksInTree(kind, part, '', ancestors);
  let order = 0;
  const own = part.transitions.flatMap((route) =>
    route.branches.map(({ if: guard, targets, conditional }) => {
      const guards = [route.if, guard].filter((label) => label !== null);
      return declared(kind, { state, branch: branchLabel(route, guards), targets, conditional }, order++);
    }),
  );
  return [
    ...own,
    ...part.states.flatMap((inner) => picksIn(kind, inner, inner.name, [...ancestors, inner.name])),
    ...(part.run ? picksIn(kind, part.run, null, ancestors) : []),
  ];
}

function picksInTree(kind: string, node: NodeDescription, prefix: string, ancestors: string[]): DeclaredPick[] {
  const { children, body } = node;
  const inner = children.flatMap((child) =>
    picksInTree(kind, child, `${prefix}${child.name}.`, [...ancestors, child.name]),
  );
  if (node.kind !== 'pick') return body.run ? picksIn(kind, body.run, null, ancestors) : inner;
  const own = declared(kind, {
    state: ancestors.join(PATH_SEPARATOR) || null,
    branch: 'pick',
    targets: children.map(({ name, chance }) => ({ to: name, odds: chance?.odds ?? null })),
    conditional: hasConditionalOdds(node),
    node: { prefix, ancestors },
  });
  return [own, ...inner];
}

function declared(kind: string, pick: Omit<DeclaredPick, 'keys'>, order = 0): DeclaredPick {
  const { state, branch, targets, conditional } = pick;
  const identity: PickIdentity = [
    kind,
    state,
    String(order).padStart(4),
    branch,
    targets.map(({ to }) => to),
    targets[0].odds === null,
    conditional,
  ];
  const key = JSON.stringify(identity);
  return { ...pick, keys: targets.map((_, i) => key + i) };
}

/** Names a branch with the keywords that a definition uses, such as `after, if enraged`. */
function branchLabel({ trigger, event }: Cause | TransitionDescription, guards: readonly string[]): string {
  if (trigger === 'guard') return `when ${guards.join(' and ')}`.trimEnd();
  const start = trigger === 'event' ? `on ${event}` : trigger === 'timer' ? 'after' : trigger;
  return guards.length > 0 ? `${start}, if ${guards.join(' and ')}` : start;
}
