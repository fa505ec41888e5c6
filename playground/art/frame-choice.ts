// Chooses which frame of its sheet an actor shows.
import { type Clip, frameAt } from 'foekit/level';
import type { ActorView, ClipView } from 'foekit/world';

/** Each usual name, with the other names that artists give such a tag. */
const USUAL_NAMES = {
  idle: ['idle', 'stand', 'standing', 'rest'],
  walk: ['walk', 'walking', 'move'],
  run: ['run', 'running'],
  fly: ['fly', 'flying'],
  jump: ['jump', 'jumping'],
  fall: ['fall', 'falling'],
  climb: ['climb', 'climbing', 'ladder'],
  windup: ['windup', 'telegraph', 'anticipation', 'charge'],
  attack: ['attack', 'atk', 'slash', 'bite', 'shoot'],
  hurt: ['hurt', 'hit', 'takehit', 'damage'],
  dead: ['dead', 'death', 'die'],
} as const;
type UsualName = keyof typeof USUAL_NAMES;

const MOTIONS = ['idle', 'walk', 'run', 'fly', 'jump', 'fall', 'climb'] as const;
const MOTION_NAMES = new Set<string>(MOTIONS.flatMap((name) => USUAL_NAMES[name]));
const ALL_USUAL_NAMES = new Set<string>(Object.values(USUAL_NAMES).flat());
const PLAYS_ONCE: readonly UsualName[] = ['jump', 'windup', 'attack', 'hurt', 'dead'];

type Direction = 'left' | 'right' | 'up' | 'down';
const DIRECTIONS = new Map<string, Direction>([
  ...(['left', 'right', 'up', 'down'] as const).map((name) => [name, name] as const),
  ...Object.entries({ west: 'left', east: 'right', north: 'up', south: 'down', back: 'up', front: 'down' } as const),
]);
/** The tags for one animation, by the direction that each shows. A tag that names no direction is under `any`. */
type TagSet = Partial<Record<Direction | 'any', string>>;

/** Only the last words of a longer tag are looked at. */
const MAX_WORDS = 12;
/** In tiles a second. An actor that is slower than this is only being pushed. */
const MIN_WALK_SPEED = 0.3;
const MIN_RUN_SPEED = 4;

/** The part of a sheet that the choice depends on. */
export interface Tagged {
  readonly clips: Readonly<Record<string, Clip>>;
  readonly tags: Readonly<Record<string, string>>;
  readonly facing: -1 | 1;
  readonly frames: { readonly length: number };
}

export interface Choice {
  /** The frame's place in the sheet. */
  readonly picture: number;
  /** -1 if the frame is to be mirrored, and otherwise 1. */
  readonly flip: number;
  /** Whether the actor is dead, and the sheet has no tag for that. */
  readonly lacksDeath?: boolean;
}

/** What one actor showed last. An animation that no state times starts when it is first chosen. */
export interface Playing {
  tag?: string;
  since: number;
}

export interface Moment {
  /** The world's time, in seconds. */
  readonly seconds: number;
  readonly isTopDown: boolean;
}

/** A name to look for among the tags. */
interface Wish {
  readonly name: string;
  /** The actor's clip that times the tag. */
  readonly clock?: Pick<ClipView, 'time'> & Partial<ClipView>;
  readonly playsOnce?: boolean;
}

function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+|\d+/gu) ?? []).map((word) => word.toLowerCase());
}

/** The form in which names are compared, so that `Wind Up`, `wind_up` and `windUp` are equal. */
export function keyOf(name: string): string {
  return wordsOf(name).join('');
}

export class FrameChooser {
  private readonly sets = new Map<string, TagSet>();
  private readonly found = new Map<string, TagSet | undefined>();
  private readonly ownPictures = new Map<Clip, boolean>();
  private readonly firstTag: string;

  constructor(
    private readonly sheet: Tagged,
    private readonly kind: { readonly name: string; readonly clips: Readonly<Record<string, Clip>> },
  ) {
    const all = Object.keys(sheet.clips).map((tag) => {
      const words = wordsOf(tag).slice(-MAX_WORDS);
      const isWindUp = words.slice(-2).join('') === 'windup';
      const direction = isWindUp ? undefined : DIRECTIONS.get(words.at(-1) ?? '');
      const hasSuffix = direction !== undefined || words.at(-1) === 'side';
      return {
        tag,
        whole: words,
        words: hasSuffix ? words.slice(0, -1) : words,
        direction: direction ?? 'any',
      } as const;
    });
    const kindKey = keyOf(kind.name);
    const afterKind = (words: readonly string[]): readonly string[] =>
      words.slice(words.findIndex((_, i) => words.slice(0, i + 1).join('') === kindKey) + 1 || words.length);
    const withoutNumber = (words: readonly string[]): readonly string[] => words.filter((word) => !/^\d/.test(word));
    const shared = all[0].words.findIndex((word, i) => all.some(({ words }) => words[i] !== word));
    const usualEnd = (words: readonly string[]): readonly string[] =>
      words.map((_, i) => withoutNumber(words.slice(i))).find((end) => ALL_USUAL_NAMES.has(end.join(''))) ?? [];
    // The closer a tag's name is to the name that is looked for, the earlier the tag is added here.
    const shortenings: ((words: readonly string[]) => readonly string[])[] = [
      (words) => words,
      afterKind,
      (words) => withoutNumber(afterKind(words)),
      (words) => words.slice(Math.max(shared, 0)),
      (words) => withoutNumber(words.slice(Math.max(shared, 0))),
      usualEnd,
    ];
    for (const shorten of shortenings) {
      const added = new Map<string, TagSet>();
      for (const { tag, words, direction } of all) {
        const key = shorten(words).join('');
        if (key && !this.sets.has(key)) added.set(key, { [direction]: tag, ...added.get(key) });
      }
      for (const [key, set] of added) this.sets.set(key, set);
    }
    for (const { tag, whole } of all) if (!this.sets.has(whole.join(''))) this.sets.set(whole.join(''), { any: tag });
    this.firstTag = this.sets.get(kindKey)?.any ?? (all.find(({ words }) => afterKind(words).length > 0) ?? all[0]).tag;
  }

  /** The frame that shows the kind standing, by which its size and its feet are measured. */
  get restingPicture(): number {
    const set = (['idle', 'walk', 'run', 'fly'] as const).map((name) => this.find(name)).find(Boolean);
    return this.sheet.clips[set?.any ?? Object.values(set ?? {})[0] ?? this.firstTag].pictures?.[0] ?? 0;
  }

  choose(actor: ActorView, moment: Moment, playing: Playing): Choice {
    const own = this.ownFrame(actor);
    if (own !== undefined) {
      playing.tag = undefined;
      return { picture: own, flip: actor.facing * this.sheet.facing };
    }
    const isDead = actor.health <= 0 && actor.role !== 'projectile';
    const wishes = actionsOf(actor, isDead);
    const wish = [...wishes, ...motionsOf(actor, moment)].find(({ name }) => this.find(name));
    const { tag, flip } = this.facingTag((wish && this.find(wish.name)) ?? { any: this.firstTag }, actor, moment);
    if (playing.tag !== tag || moment.seconds < playing.since) Object.assign(playing, { tag, since: moment.seconds });

    const shown = this.sheet.clips[tag];
    const lacksDeath = isDead && !wishes.includes(wish as Wish);
    const untimed = wish?.playsOnce ? moment.seconds - playing.since : moment.seconds + actor.id * 0.37;
    const frame = lacksDeath ? 0 : this.frameOf(shown, wish, wish?.clock?.time ?? untimed);
    return { picture: shown.pictures?.[frame] ?? 0, flip, lacksDeath };
  }

  /** The picture of a clip that was made from this sheet. Among several clips, one that ends is the action to show. */
  private ownFrame({ clips }: ActorView): number | undefined {
    const own = clips.flatMap(({ name, frame }) => {
      const clip = this.kindClip(name);
      return clip && !Object.hasOwn(this.sheet.tags, name) && this.hasPicturesOf(clip) ? [{ clip, frame }] : [];
    });
    const shown = own.find(({ clip }) => clip.hitboxes || !clip.loop) ?? own[0];
    return shown?.clip.pictures?.[shown.frame];
  }

  private hasPicturesOf(clip: Clip): boolean {
    if (!this.ownPictures.has(clip)) {
      const { clips, frames } = this.sheet;
      const tag = clip.source?.tag;
      const ofTag = new Set(tag !== undefined && Object.hasOwn(clips, tag) ? clips[tag].pictures : []);
      const isThere = (picture: number): boolean => (tag === undefined ? picture < frames.length : ofTag.has(picture));
      this.ownPictures.set(clip, clip.pictures?.every(isThere) ?? false);
    }
    return this.ownPictures.get(clip) as boolean;
  }

  private kindClip(name: string | undefined): Clip | undefined {
    return name !== undefined && Object.hasOwn(this.kind.clips, name) ? this.kind.clips[name] : undefined;
  }

  /** If the kind has a clip of its own for the state, then the tag keeps pace with that clip. */
  private frameOf(shown: Clip, wish: Wish | undefined, time: number): number {
    const timing = this.kindClip(wish?.clock?.name);
    if (!timing) return frameAt({ ...shown, loop: shown.loop && !wish?.playsOnce }, time);
    if (timing.frames.length === shown.frames.length) return wish?.clock?.frame ?? 0;
    return frameAt({ ...shown, loop: timing.loop }, timing.loop ? time : (time * shown.seconds) / timing.seconds);
  }

  private find(name: string): TagSet | undefined {
    if (!this.found.has(name)) {
      const { tags } = this.sheet;
      const key = keyOf(name);
      const [usual = name, others = []] =
        Object.entries(USUAL_NAMES).find(
          ([each, all]) => each === key || (MOTION_NAMES.has(key) && all.some((other) => other === key)),
        ) ?? [];
      const mapped = [name, usual].find((each) => Object.hasOwn(tags, each));
      const keys = [keyOf(this.kindClip(name)?.source?.tag ?? name), key, ...others];
      this.found.set(name, mapped ? this.setWith(tags[mapped]) : keys.map((each) => this.sets.get(each)).find(Boolean));
    }
    return this.found.get(name);
  }

  /** A tag that the user has chosen, with the tags that show the same animation in other directions. */
  private setWith(tag: string): TagSet {
    const set = this.sets.get(wordsOf(tag).slice(0, -1).join(''));
    return set && set.any !== tag && Object.values(set).includes(tag) ? { ...set, any: undefined } : { any: tag };
  }

  private facingTag(set: TagSet, { facing, gaze }: ActorView, { isTopDown }: Moment): { tag: string; flip: number } {
    const upOrDown = isTopDown && Math.abs(gaze.y) > Math.abs(gaze.x) ? set[gaze.y < 0 ? 'up' : 'down'] : undefined;
    const [own, opposite] = facing < 0 ? [set.left, set.right] : [set.right, set.left];
    const unflipped = upOrDown ?? own;
    if (unflipped !== undefined) return { tag: unflipped, flip: 1 };
    if (opposite !== undefined && set.any === undefined) return { tag: opposite, flip: -1 };
    return { tag: (set.any ?? set.down ?? set.up) as string, flip: facing * this.sheet.facing };
  }
}

/** The names for what an actor is doing, other than moving, with the most exact first. */
function actionsOf(actor: ActorView, isDead: boolean): Wish[] {
  const { attack, telegraph } = actor;
  const isAction = (name: string): boolean => !MOTION_NAMES.has(name.toLowerCase());
  const clips = actor.clips.filter(({ name }) => isAction(name)).reverse();
  // Of states that run together, the one that began last is the likeliest to be the action.
  const clock = clips.toSorted((a, b) => a.time - b.time)[0];
  const playsOnce = isDead || attack !== null || telegraph !== null;
  const states: Wish[] = [
    ...clips.map((clip) => ({ name: clip.name, clock: clip, playsOnce })),
    ...actor.states
      .filter(isAction)
      .reverse()
      .map((name) => ({ name, clock: clock && { time: clock.time }, playsOnce })),
  ];
  if (isDead) return [...states, { name: 'dead', clock, playsOnce }];
  if (telegraph !== null) {
    const windUps = [`${telegraph} windup`, 'windup'].map((name) => ({ name, clock, playsOnce }));
    // With no tag for the wind-up, the first frame of the attack is held.
    const held = [telegraph, 'attack'].map((name) => ({
      name,
      clock: attack === null ? { time: 0 } : clock,
      playsOnce,
    }));
    return [...states, ...windUps, ...held];
  }
  if (attack !== null) return [...states, ...[attack, 'attack'].map((name) => ({ name, clock, playsOnce }))];
  return actor.staggered && !clips.some(({ name }) => name === 'hurt')
    ? [{ name: 'hurt', playsOnce: true }, ...states]
    : states;
}

/** The names for how an actor is moving, with the most exact first. */
function motionsOf({ clips, climbing, onFloor, role, vx, vy, x, y, z }: ActorView, { isTopDown }: Moment): Wish[] {
  const named = (names: readonly UsualName[]): Wish[] =>
    names.map((name) => ({ name, playsOnce: PLAYS_ONCE.includes(name) }));
  if (role === 'projectile') return [...clips.map((clock) => ({ name: clock.name, clock })), ...named(['fly', 'idle'])];
  const speed = Math.hypot(vx, isTopDown ? vy : 0);
  const onFoot: UsualName[] =
    speed < MIN_WALK_SPEED ? ['idle'] : speed < MIN_RUN_SPEED ? ['walk', 'run'] : ['run', 'walk'];
  const isInAir = isTopDown ? z > 0 : !onFloor && !climbing;
  return [
    // The pictures of a climb go by the distance, so they stop when the climber does.
    ...(climbing ? [{ name: 'climb', clock: { time: Math.abs(x - y) / MIN_RUN_SPEED } }] : []),
    ...clips.map((clock) => ({ name: clock.name, clock, playsOnce: clock.name === 'jump' })),
    ...named(isInAir ? (vy < 0 ? ['jump', 'fall', 'fly'] : ['fall', 'jump', 'fly']) : []),
    ...named([...onFoot, 'idle', 'fly']),
    // With no tag for standing, the first frame of a walk is held.
    ...['walk', 'run'].map((name) => ({ name, clock: { time: 0 } })),
  ];
}
