import type { LevelOptions } from './conventions.js';

/** A level as one piece of text, `world.ldtk#Cave#solid=walls`, so that its name is enough to read it again. */
export interface Address extends Pick<LevelOptions, 'solid' | 'oneWay'> {
  readonly file: string;
  readonly level?: string;
}

export function parseAddress(text: string): Address {
  const at = /\.(tmx|tmj|json|ldtk|txt|map)$/i.test(text) ? -1 : text.search(/(?<=\.[a-z]{1,8})#/i);
  if (at < 0) return { file: text };
  const parts = text.slice(at + 1).split('#');
  const valuesOf = (key: RegExp): string[] | undefined => {
    const values = parts.filter((part) => key.test(part)).map((part) => part.replace(key, '').replaceAll('%23', '#'));
    return values.length > 0 ? values : undefined;
  };
  return {
    file: text.slice(0, at),
    level: parts.find((part) => !/^(solid|oneway)=/i.test(part)),
    solid: valuesOf(/^solid=/i),
    oneWay: valuesOf(/^oneway=/i),
  };
}

export function writeAddress({ file, level, solid = [], oneWay = [] }: Address): string {
  const rules = [...solid.map((name) => `solid=${name}`), ...oneWay.map((name) => `oneway=${name}`)];
  return [file, ...(level === undefined ? [] : [level]), ...rules.map((rule) => rule.replaceAll('#', '%23'))].join('#');
}
