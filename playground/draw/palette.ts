export const PALETTE = {
  night: 0x0a0c18,
  dusk: 0x252a52,
  haze: 0x3a4276,
  far: 0x1e2346,
  near: 0x141833,
  stone: 0x1f243d,
  stoneDeep: 0x0d1020,
  edge: 0x6a76a8,
  moss: 0x3a8078,
  grass: 0x2b4a47,
  water: 0x2c5a8f,
  snow: 0x9db0cf,
  wood: 0x8a6a52,
  flame: 0xff9a4d,
  bone: 0xeef0e6,
  steel: 0xaab6d3,
  hero: 0x4fe0cc,
  cloak: 0x7d55cf,
  /** This colour is reserved for things that hurt the hero. */
  harm: 0xff4569,
  /** This colour is reserved for wind-ups. */
  warning: 0xffd166,
  white: 0xffffff,
} as const;

const HERO_COLOURS = [PALETTE.hero, 0xb5e85c, 0x6fb0ff, 0xe9b3ff];

/** The colour that tells the hero with this index from the others. */
export function heroColour(index: number): number {
  return HERO_COLOURS[index % HERO_COLOURS.length];
}

export function cssColour(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

export function blend(from: number, to: number, amount: number): number {
  const channel = (shift: number): number => {
    const start = (from >> shift) & 0xff;
    return Math.round(start + (((to >> shift) & 0xff) - start) * amount) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

/** Darkens a colour by an amount from 0 to 1. */
export function shaded(colour: number, amount: number): number {
  return blend(colour, PALETTE.night, amount);
}
