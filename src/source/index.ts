// The edits to a user's source that both the command's bundler and `foekit/vite` make. None of this is published. It loads
// a parser, so the command imports it only when it is needed.
export { renamePrivateFields } from './private-fields.js';
export { parseSource, spanOf, walkSyntax } from './syntax.js';
export { namesIn, variableAccessors } from './variables.js';
