// The building blocks of the art's schemas. A value that makes no sense gives way to its default, as in the editors.
import * as v from 'valibot';
import { isFalse, isTrue, number, text } from '../schema.js';

export const WHITE = 0xffffff;

export function numberOr<Default extends number | undefined>(
  fallback: Default,
  min?: number,
  max?: number,
): v.GenericSchema<unknown, number | Default> {
  return orElse(number(min, max), fallback);
}

export function orElse<Value, Default>(
  schema: v.GenericSchema<unknown, Value>,
  fallback: Default,
): v.GenericSchema<unknown, Value | Default> {
  return anyValue((given) => {
    const { success, output } = v.safeParse(schema, given);
    return success ? output : fallback;
  });
}

/** A field that may be missing, and whose value is whatever `read` makes of it. */
function anyValue<Value>(read: (given: unknown) => Value): v.GenericSchema<unknown, Value> {
  return v.pipe(v.optional(v.unknown(), null), v.transform(read));
}

export const words = orElse(text, '');
export const offByDefault = anyValue(isTrue);
export const onByDefault = anyValue((given) => !isFalse(given));

/** A colour that is written as `#RRGGBB` or `#AARRGGBB`, with or without the `#`. */
export const colour = anyValue((given) => {
  const [, alpha = 'ff', rgb] =
    /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(typeof given === 'string' ? given.trim() : '') ?? [];
  return rgb ? { rgb: Number.parseInt(rgb, 16), alpha: Number.parseInt(alpha, 16) / 255 } : undefined;
});
