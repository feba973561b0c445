export const anyOf = (...patterns: readonly string[]): string => `(?:${patterns.join('|')})`;

export const phrase = (...pieces: readonly string[]): RegExp => new RegExp(pieces.join(''), 'i');

export const anyWordOf = (...words: readonly string[]): RegExp =>
  phrase(String.raw`\b${anyOf(...words)}\b`);

/** Any of these as a word of its own, and not as part of a path. */
export const wordAmong = (...names: readonly string[]): RegExp =>
  phrase(String.raw`(?<![\w./-])${anyOf(...names)}(?![\w/-]|\.\w)`);
