import { dependencyMethods } from './dependencies.ts';
import { replayMethods } from './replay.ts';
import { scoreMethods } from './score.ts';
import { transcriptMethods } from './transcript.ts';

export const runsMethods = {
  ...transcriptMethods,
  ...dependencyMethods,
  ...replayMethods,
  ...scoreMethods,
};
