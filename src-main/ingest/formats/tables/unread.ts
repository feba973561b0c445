import { problem, type Format, type ReadProblem, type Source } from '../../format.ts';
import { LIMITS } from '../../limits.ts';
import { faultIn, isTooDeep, isValidJson, NESTED_TOO_DEEP } from '../../text/json-faults.ts';
import { pastSpace, scanValue } from '../../text/json-scan.ts';
import { headOf } from '../../text/lines.ts';
import { documentFormat } from '../document.ts';
import { isNamedAsTable } from './csv-table.ts';
import { JSONL_NAME } from './jsonl.ts';

const JSON_NAME = /\.json(?:\.gz|\.zst)?$/i;

function whyNotRead(source: Source): ReadProblem {
  const kept = 'It is kept as one document.';
  if (source.size > LIMITS.wholeFileBytes) {
    return problem({
      code: 'file_too_large',
      line: null,
      message: `The file is over ${LIMITS.wholeFileBytes / 2 ** 20} MiB, and is no array of objects. ${kept}`,
      remedy: 'Save its records as JSON Lines or as one JSON array, which have no size limit.',
    });
  }
  const text = headOf(source, source.size);
  if (!isValidJson(text)) {
    const { line, column, reason } = faultIn(text);
    return problem({
      code: 'broken_json',
      line,
      message: `The JSON breaks at line ${line}, column ${column}: ${reason}. ${kept}`,
      remedy: 'If the file was cut off or edited, import a complete copy.',
    });
  }
  if (isTooDeep(scanValue(text, pastSpace(text, 0))))
    return problem({
      ...NESTED_TOO_DEEP,
      line: null,
      message: `${NESTED_TOO_DEEP.message} ${kept}`,
    });
  return problem({
    code: 'unrecognised_json',
    line: null,
    message: `The file is valid JSON, but no table, bundle or log that Knowable knows. ${kept}`,
    remedy: 'If it holds records, save them as an array of objects or as JSON Lines.',
  });
}

const NOT_TEXT = problem({
  code: 'not_text',
  line: null,
  message: 'The file is named as a table, but does not hold text. It is kept as one document.',
  remedy:
    'If it is text in an unusual encoding, state that with --encoding. Otherwise export it again.',
});

/** A file that is named as data and that no format reads is a document, and the import says why. */
export const unreadDataFormat: Format = {
  id: 'data-document',
  label: 'Document',
  recognises: (source) =>
    JSON_NAME.test(source.path) || JSONL_NAME.test(source.path) || isNamedAsTable(source),
  *read(source, context) {
    yield JSON_NAME.test(source.path) ? whyNotRead(source) : NOT_TEXT;
    yield* documentFormat.read(source, context);
  },
};
