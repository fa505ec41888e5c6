// Parses XML and JSON within the limits on size and nesting.

import { parseXml, type XmlElement } from '@rgrove/parse-xml';
import { parseJson, refuse } from '../core/index.js';
import { LIMITS } from './limits.js';

const CUT_OFF = 'it is cut off before its end.';
const TOO_DEEP = `it is nested deeper than the limit of ${LIMITS.nesting}.`;

/** Tells whether a file is XML or JSON from how it starts or, if that does not decide it, from its name. */
export function syntaxOf(text: string, file: string): 'xml' | 'json' | undefined {
  if (/^\s*<(\?xml|!|(map|tileset|template)\b)/i.test(text)) return 'xml';
  if (/^\s*\{\s*"/.test(text)) return 'json';
  if (/\.(tmx|tsx|tx|xml)$/i.test(file)) return 'xml';
  return /\.(tmj|tsj|tj|json|ldtkl?)$/i.test(file) ? 'json' : undefined;
}

export function parseJsonFile(text: string, file: string): unknown {
  return parseJson(text, 'level', file, { nesting: LIMITS.nesting, parts: 4 * LIMITS.elements });
}

export function parseXmlFile(text: string, file: string): XmlElement {
  if (text.trim() === '') refuse('level', file, 'it is empty.');
  for (let at = text.indexOf('<'), count = 0; at >= 0; at = text.indexOf('<', at + 1)) {
    if (text[at + 1] !== '/' && ++count > LIMITS.elements)
      refuse('level', file, `it is over the limit of ${LIMITS.elements} elements. Save its layers as CSV or Base64.`);
  }
  const root = rootOf(text.trim(), file);
  let elements = [root];
  for (let depth = 1; elements.length > 0; depth++) {
    if (depth > LIMITS.nesting) refuse('level', file, TOO_DEEP);
    elements = elements.flatMap((element) => childrenOf(element));
  }
  return root;
}

function rootOf(text: string, file: string): XmlElement {
  try {
    return parseXml(text).root as XmlElement;
  } catch (error) {
    if (!(error instanceof Error && 'line' in error)) return refuse('level', file, TOO_DEEP);
    const isCutOff = text.startsWith('<') && !/<\/(map|tileset|template)\s*>/i.test(text);
    return refuse('level', file, isCutOff ? CUT_OFF : `it is not valid XML. ${error.message.split('\n')[0]}`);
  }
}

/** Returns the child elements of an element. If any names are given, it returns only the children with those names. */
export function childrenOf(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  const elements = (parent?.children ?? []).filter((node): node is XmlElement => node.type === 'element');
  return names.length === 0 ? elements : elements.filter(({ name }) => names.includes(name));
}
