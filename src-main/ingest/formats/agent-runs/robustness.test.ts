import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../../model/refusal.ts';
import { claudeRun, decisionLines, fiveSteps } from '../../../testing/agent-runs.ts';
import { jsonLines } from '../../../testing/rows.ts';
import { readWith, sourceOf } from '../../../testing/sources.ts';
import { runFormats } from './index.ts';

const KEYS =
  `type message content payload role tool_calls function id uuid timestamp output messages
  traj eval samples events event resourceSpans scopeSpans spans spanId parentSpanId attributes key value
  idx deps steps kind record_id prev_digest findings status __proto__ isLosslessNumber toString`.split(
    /\s+/,
  );
const WORDS = `user assistant tool tool_use tool_result response_item function_call_output model
  execute_tool gen_ai.operation.name decision CLEAN 2031-02-03T09:00:00Z {"a": [`.split(/\s+/);

/** JSON made of the formats' own words in the wrong places. */
const { value: misshapen } = fc.letrec((tie) => ({
  value: fc.oneof(
    { depthSize: 'medium' },
    fc.constantFrom<unknown>(...WORDS, null, true, 0, 1e21),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { maxKeys: 12 }),
  ),
}));

const damaged = fc
  .tuple(
    fc.constantFrom(
      jsonLines(claudeRun()),
      decisionLines([4, 2]).join('\n'),
      JSON.stringify(fiveSteps()),
    ),
    fc.nat(600),
    fc.nat(5),
    fc.string({ unit: fc.constantFrom(...'{}[]",:\\\n\t0.eN é'), maxLength: 3 }),
  )
  .map(
    ([text, from, length, inserted]) => text.slice(0, from) + inserted + text.slice(from + length),
  );

const files = fc.oneof(
  fc.uint8Array(),
  damaged,
  fc.array(misshapen, { maxLength: 3 }).map(jsonLines),
  fc.constant(`{"message":${'['.repeat(50_000)}${']'.repeat(50_000)}}`),
);

test.each(runFormats)('$id gives records, problems or a refusal for any bytes', (format) => {
  const property = fc.property(files, (content) => {
    const source = sourceOf('any.jsonl', content);
    format.recognises(source, { settings: {}, survey: (inspect) => inspect([source]) });
    try {
      for (const { span } of readWith(format, source).records)
        expect(span.start >= 0 && span.start < span.end && span.end <= source.size).toBe(true);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  });
  fc.assert(property, { seed: 6, numRuns: 400 });
});
