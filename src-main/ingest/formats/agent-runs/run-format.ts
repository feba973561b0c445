import type { Recordable } from '../../../model/context.ts';
import type { Format } from '../../format.ts';

/** The log of an agent's run. The reader tells its record from the agent's view by its marks. */
export interface RunFormat extends Format {
  /** What its writer can record, whether or not a given file does. */
  readonly records: readonly Recordable[];
}

export function isRunFormat(format: Format): format is RunFormat {
  return 'records' in format;
}
