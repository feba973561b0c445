import { expect, test } from 'vitest';
import { isFormatter, reformats } from './formatters.ts';
import { commandsIn } from './script.ts';

test.each([
  ['npx prettier --write src', true, true],
  ['prettier src/fare.js', true, false],
  ['gofmt -s -w .', true, true],
  ['goimports -l .', true, false],
  ['uv run black fare.py', true, true],
  ['cargo fmt --check', true, false],
  ['mix format', true, true],
  ['ruff check --fix .', false, true],
  ['ruff check .', false, false],
  ['mise run fmt', false, true],
  ['pnpm format:check', false, false],
  ['npm test', false, false],
])('`%s` is a formatter: %s, and rewrites code: %s', (text, formats, rewrites) => {
  const [command] = commandsIn(text, '/p');
  expect([isFormatter(command), reformats(command)]).toEqual([formats, rewrites]);
});
