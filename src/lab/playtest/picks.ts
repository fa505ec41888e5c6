import type { BehaviourDescription, BranchDescription, Cause, TransitionDescription } from '../../brain/index.js';
import { mapValues } from '../../core/index.js';
import type { World, WorldTraceEntry } from '../../world/index.js';
import type { PickResult } from './result.js';
import { sumOf } from './statistics.js';
import { type Amounts, byText, type Counts, count, fromAmount, toAmount } from './sums.js';
import type { Ledger } from './tally.js';

type Draw = Extract<WorldTraceEntry, { event: 'transition' }>;
type Identity = [kind: string, state: string | null, branch: string, targets: string[], isComputed: boolean];

interface DeclaredPick {
  readonly state: string | null;
  readonly branch: string;
  readonly targets: BranchDescription['targets'];
  /** One for each target: its pick's identity as JSON, and then its index. */
  readonly keys: readonly string[];
}

const ODDS_DIGITS = 6;

/** Counts one fight's draws. The trace says what was drawn, and the brain's description what else could have been. */
export class PickCounter {
  readonly drawn: Counts = {};
  private readonly odds: Counts = {};
  /** By actor, since each can have weights of its own. */
  private readonly picks = new Map<string, DeclaredPick[]>();

  constructor(private readonly world: World) {}

  note(draw: Draw): void {
    const { from, name, cause } = draw;
    const branch = branchLabel(cause, cause.guards);
    const isDrawn = ({ to, odds }: DeclaredPick['targets'][number]): boolean =>
      to === name && (odds ?? cause.odds) === cause.odds;
    const pick = this.picksOf(draw).find(
      (each) => each.state === from && each.branch === branch && each.targets.some(isDrawn),
    );
    pick?.targets.forEach(({ to, odds }, i) => {
      count(this.drawn, pick.keys[i], Number(to === name));
      count(this.odds, pick.keys[i], odds ?? 0);
    });
  }

  /** How often each target should have been drawn. */
  expected(): Amounts {
    return mapValues(this.odds, toAmount);
  }

  private picksOf({ actor, kind }: Draw): DeclaredPick[] {
    const key = `${actor} ${kind}`;
    let picks = this.picks.get(key);
    if (!picks) {
      const root = this.world.actor(actor)?.brain?.describe().root;
      picks = root ? picksIn(kind, root, null) : [];
      this.picks.set(key, picks);
    }
    return picks;
  }
}

export function pickResults({ drawn, expected }: Ledger): PickResult[] {
  const identities = new Set(Object.keys(drawn).map((key) => key.replace(/\d+$/, '')));
  return [...identities].sort(byText).map((identity) => {
    const [kind, state, branch, names, isComputed] = JSON.parse(identity) as Identity;
    const counts = names.map((_, i) => drawn[identity + i]);
    const draws = sumOf(counts);
    const targets = names.map((to, i) => ({
      to,
      count: counts[i],
      observed: counts[i] / draws,
      declared: isComputed ? null : Number((fromAmount(expected[identity + i]) / draws).toFixed(ODDS_DIGITS)),
    }));
    return { kind, state, branch, draws, targets };
  });
}

function picksIn(kind: string, node: BehaviourDescription, state: string | null): DeclaredPick[] {
  if (node.type === 'goals') return node.goals.flatMap(({ body }) => picksIn(kind, body, null));
  const own = node.transitions.flatMap((route) =>
    route.branches.map(({ if: guard, targets }): DeclaredPick => {
      const guards = [route.if, guard].filter((label) => label !== null);
      const branch = branchLabel(route, guards);
      const identity: Identity = [kind, state, branch, targets.map(({ to }) => to), targets[0].odds === null];
      const key = JSON.stringify(identity);
      return { state, branch, targets, keys: targets.map((_, i) => key + i) };
    }),
  );
  return [
    ...own,
    ...node.states.flatMap((inner) => picksIn(kind, inner, inner.name)),
    ...(node.run ? picksIn(kind, node.run, null) : []),
  ];
}

/** In the words of a definition. */
function branchLabel({ trigger, event }: Cause | TransitionDescription, guards: readonly string[]): string {
  if (trigger === 'guard') return `when ${guards.join(' and ')}`.trimEnd();
  const start = trigger === 'event' ? `on ${event}` : trigger === 'timer' ? 'after' : trigger;
  return guards.length > 0 ? `${start}, if ${guards.join(' and ')}` : start;
}
