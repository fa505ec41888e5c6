// Puts Tiled's XML into the shape of its JSON, so that one schema and one reader serve both.
import type { XmlElement } from '@rgrove/parse-xml';
import { childrenOf } from '../syntax.js';
import { propertiesFrom } from './schema.js';

const LAYERS = ['layer', 'objectgroup', 'group', 'imagelayer'];

export function fromXml(root: XmlElement): object {
  const tilesets = childrenOf(root, 'tileset').map(tileset);
  if (root.name === 'tileset') return { ...tileset(root), type: 'tileset' };
  if (root.name === 'template')
    return { type: 'template', tileset: tilesets[0], object: childrenOf(root, 'object').map(object)[0] };
  return { ...common(root), type: root.name, tilesets, layers: childrenOf(root, ...LAYERS).map(layer) };
}

function childOf(parent: XmlElement, name: string): XmlElement | undefined {
  return childrenOf(parent, name)[0];
}

function common(element: XmlElement): object {
  return { ...element.attributes, ...artOf(element), properties: propertiesOf(element) };
}

/** The picture of a tileset, a tile or an image layer, and a tile's animation. */
function artOf(element: XmlElement): object | undefined {
  if (!['tileset', 'tile', 'imagelayer'].includes(element.name)) return undefined;
  const { source, trans } = childOf(element, 'image')?.attributes ?? {};
  const animation = childrenOf(childOf(element, 'animation'), 'frame').map(({ attributes }) => attributes);
  return { image: source, transparentcolor: trans, animation };
}

function propertiesOf(owner: XmlElement): object[] {
  return childrenOf(owner, 'properties').flatMap((group) => childrenOf(group, 'property').map(property));
}

function property(element: XmlElement): object {
  const { name, type, value } = element.attributes;
  if (type === 'class') return { name, type, value: propertiesFrom(propertiesOf(element)) };
  if (type === 'list') return { name, type, value: childrenOf(element, 'item').map(property) };
  return { name, type, value: value ?? element.text };
}

function tileset(element: XmlElement): object {
  const tiles = childrenOf(element, 'tile').map((tile) => {
    const image = childOf(tile, 'image')?.attributes;
    const objects = childrenOf(childOf(tile, 'objectgroup'), 'object').map(object);
    return { ...common(tile), imagewidth: image?.width, imageheight: image?.height, objectgroup: { objects } };
  });
  return { ...common(element), tileoffset: childOf(element, 'tileoffset')?.attributes, tiles };
}

function layer(element: XmlElement): object {
  const data = childOf(element, 'data');
  const { encoding, compression } = data?.attributes ?? {};
  const tilesIn = (holder: XmlElement): unknown =>
    encoding ? holder.text : childrenOf(holder, 'tile').map(({ attributes }) => attributes.gid ?? 0);
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: tilesIn(chunk) }));
  return {
    ...common(element),
    type: element.name === 'layer' ? 'tilelayer' : element.name,
    encoding,
    compression,
    ...(chunks.length > 0 ? { chunks } : { data: data && tilesIn(data) }),
    objects: childrenOf(element, 'object').map(object),
    layers: childrenOf(element, ...LAYERS).map(layer),
  };
}

function object(element: XmlElement): object {
  const shapes = childrenOf(element, 'polygon', 'polyline', 'ellipse', 'capsule', 'text').map(
    ({ name, attributes }) => [name, name.startsWith('poly') ? pointsIn(attributes.points ?? '') : true],
  );
  return { ...common(element), ...Object.fromEntries(shapes) };
}

function pointsIn(text: string): object[] {
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',');
    return { x, y };
  });
}
