import { expect, test } from 'vitest';
import { caseWith } from '../testing/cases.ts';
import { meaningOf, sentAway } from '../testing/pack-law.ts';
import { evalJobs, workingLogs } from '../testing/working-logs.ts';

const TIMEOUT = 600_000;

test(
  'a default pack of real logs says what its case says, and names none of their people',
  async () => {
    const home = await caseWith(workingLogs());
    const { pack, away } = await sentAway(home);
    const meaning = await meaningOf(home);
    expect(meaning.findings).not.toEqual([]);
    expect(await meaningOf(away)).toEqual(meaning);
    // The logs' people were renamed dev1, dev2k and the like before they were published.
    expect(pack.text.match(/\b(?:dev[1-8][a-z]?|chikachow|FSM1)\b/gi)).toBeNull();
    expect(pack.text.match(/avatars\.githubusercontent\.com\/u\/\d{5}/g)).toBeNull();
    expect(pack.text).toContain('go test ./');
    expect(pack.text).not.toMatch(/go test \.\/?\[/);
  },
  TIMEOUT,
);

test.each(['tmax-qwen', 'anode'])(
  'a default pack of the job %s says what its case says',
  async (job) => {
    const home = await caseWith(evalJobs(job));
    const meaning = await meaningOf(home);
    expect(meaning.runs).not.toEqual([]);
    expect(await meaningOf((await sentAway(home)).away)).toEqual(meaning);
  },
  TIMEOUT,
);
