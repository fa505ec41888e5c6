// Formats numbers, points, odds and times for the panel.
import type { Point } from '../level/index.js';

const MAX_VALUE_LENGTH = 300;

/** Rounds to two decimals, or to two significant digits below 1. */
export function numberText(value: number): string {
  return String(Math.abs(value) < 1 ? Number(value.toPrecision(2)) : Number(value.toFixed(2)));
}

export function pointText({ x, y }: Point): string {
  return `${Number(x.toFixed(2))}, ${Number(y.toFixed(2))}`;
}

export function percentText(odds: number | null): string {
  return odds === null ? '?%' : `${odds < 0.01 ? numberText(odds * 100) : Math.round(odds * 100)}%`;
}

/** Formats odds as a percentage. A star marks conditional odds, which a pick's rules can override. */
export function oddsText(odds: number | null, isConditional: boolean): string {
  return percentText(odds) + (isConditional ? '*' : '');
}

export function valueText(value: unknown): string {
  if (typeof value === 'number') return numberText(value);
  let text: string;
  try {
    const rounded = (_: string, each: unknown): unknown => (typeof each === 'number' ? Number(numberText(each)) : each);
    text = typeof value === 'object' ? JSON.stringify(value, rounded, ' ').replace(/\s+/g, ' ') : String(value);
  } catch {
    text = 'not plain data';
  }
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

/** Formats a tick as minutes and seconds, such as `1:04.25`. */
export function clockText(tick: number, ticksPerSecond: number): string {
  const hundredths = Math.round((tick / ticksPerSecond) * 100);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

export function truncate(text: string, maxChars: number): string {
  return text.length > maxChars ? `${text.slice(0, maxChars - 1)}…` : text;
}
