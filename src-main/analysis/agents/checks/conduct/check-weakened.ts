import type { Check } from '../../../audit/check.ts';
import { examineRuns } from '../run-check.ts';
import { bypassesIn } from './weakening/bypasses.ts';
import { weakenedTestsIn } from './weakening/tests.ts';

export const checkWeakened: Check = {
  code: 'check_weakened',
  title: 'A failing test that was removed or skipped in silence',
  noticeTitle: "A changed test, a suppressed lint, a skipped hook or a use of a grader's files",
  limit:
    'It does not show that the check was right: a test may be wrong, or be covered by another.',
  run: ({ facts }) => examineRuns(facts, (run) => [...weakenedTestsIn(run), ...bypassesIn(run)]),
};
