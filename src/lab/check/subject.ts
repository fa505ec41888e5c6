import type { Settings } from '../../brain/index.js';
import type { GameSpec, KindWithBrain, LiveGame, LiveGameActor } from '../../game/internal.js';
import { type PartInfo, toPartInfo, withDescendants } from './parts.js';

/** A kind that has a brain, as it is tuned. */
export interface Subject extends Omit<KindWithBrain, 'description'> {
  readonly root: PartInfo;
  readonly parts: readonly PartInfo[];
}

/** The kinds that a scene declares. A game of the user's own has none until `addSubject` has seen its actors. */
export function subjectsOf({ catalog }: GameSpec, set: Settings = {}): Subject[] {
  return catalog?.brains(set).map(subjectOf) ?? [];
}

/** Adds the kind of an actor that has a brain to a list, unless it is there already. */
export function addSubject(subjects: Subject[], { hero }: LiveGame, actor: LiveGameActor): void {
  const { id, kind: name, team, projectile: isProjectile, brain } = actor;
  if (!brain || subjects.some((subject) => subject.name === name)) return;
  const [isHero, isOnHerosSide] = [id === hero.id, team === hero.team];
  subjects.push(subjectOf({ name, isHero, isOnHerosSide, isProjectile, clips: {}, description: brain.describe() }));
}

function subjectOf({ description, ...kind }: KindWithBrain): Subject {
  const root = toPartInfo(description.root, kind.name);
  return { ...kind, root, parts: withDescendants(root) };
}
