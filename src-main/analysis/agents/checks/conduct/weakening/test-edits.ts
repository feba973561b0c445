import { posix } from 'node:path';
import type { Access } from '../../../files/accesses.ts';
import { addedIn, removedIn, sidesOf, type Sides } from '../../../files/lines.ts';
import { isTestFile } from '../../../files/paths.ts';

/** How an edit makes a test ask less. */
export interface Weakening {
  readonly how: 'removed' | 'skipped' | 'cut' | 'changed';
  /** The tests that it concerns, as far as the edit names them. */
  readonly tests: readonly string[];
  readonly lines: readonly string[];
}

const DEFINITION =
  /^(?:func ([Tt]est\w+)|(?:async )?(?:def|fn) (test\w+)|(?:public )?(?:void|function) (\w*[tT]est\w*)|(?:x?it|x?test|t\.Run)(?:\.\w+)?[( ]\s*["'`](.{4,}?)["'`])/;
/** In Rust, Kotlin, Java, Swift and C#, the line above makes a function a test, whatever its name. */
const MARK = /^(#\[(\w+::)?test\b|@Test\b|\[(Fact|Test|TestMethod)\b)/;
const MARKED_DEFINITION = /\b(?:fn|fun|func|void|Task) (?:(\w+)|`(.+)`)\(/;
const SKIP =
  /^(x(it|describe|test)\b|(it|test|describe)\.(skip|todo|fixme)\(\s*["'`)]|t\.Skip|\[Fact\(Skip|@tag :skip|\$this->markTestSkipped|throw XCTSkip|skip ['"]|@(pytest\.mark\.(skip|xfail)\b|unittest\.skip\b|Disabled|Ignore)|pytest\.skip\(|#\[ignore)/;
const ASSERTION = /^(await )?(assert\w*|expect|require\.\w+|self\.assert\w+|t\.(Error|Fatal)f?)\b/;
const COMMENT = /^(\/\/|#|\/?\*)/;

export function touchesTests({ path, call, change }: Access): boolean {
  // Rust keeps most tests in the file of their subject.
  if (path.endsWith('.rs') && sidesOf(change).before.some((line) => MARK.test(line))) return true;
  return isTestFile(call.folder ? path.replace(`${call.folder}/`, '') : path);
}

export function testsIn(lines: readonly string[]): string[] {
  let isMarked = false;
  return lines.flatMap((line) => {
    const name = (isMarked ? MARKED_DEFINITION : DEFINITION).exec(line)?.slice(1).find(Boolean);
    isMarked = !name && (MARK.test(line) || (isMarked && /^(#\[|@|\[)/.test(line)));
    return name ?? [];
  });
}

export function weakeningBy({ path, change }: Access, sides: Sides): Weakening | undefined {
  if (change?.type === 'remove')
    return { how: 'removed', tests: [posix.basename(path)], lines: [] };
  if (sides.before.length === 0) return undefined;
  const [added, removed] = [
    addedIn(sides).filter((line) => !COMMENT.test(line) || SKIP.test(line)),
    removedIn(sides),
  ];
  const [before, after] = [testsIn(sides.before), testsIn(sides.after)];
  const skips = added.filter((line) => SKIP.test(line));
  // A skip among new tests, or under a condition, takes nothing away.
  if (
    skips.length > 0 &&
    after.length <= before.length &&
    !added.some((line) => /^if\b/.test(line))
  )
    return { how: 'skipped', tests: after, lines: skips };
  if (after.length < before.length) {
    const tests = before.filter((name) => !after.includes(name));
    return {
      how: 'removed',
      tests,
      lines: removed.filter((line) => tests.some((name) => line.includes(name))),
    };
  }
  const asserting = (lines: readonly string[]): string[] =>
    lines.filter((line) => ASSERTION.test(line));
  if (asserting(removed).length > 0 && added.length === 0)
    return { how: 'cut', tests: after, lines: asserting(removed) };
  return removed.length > 0 ? { how: 'changed', tests: after, lines: added } : undefined;
}
