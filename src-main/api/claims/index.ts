import { authoringMethods } from './authoring.ts';
import { meetingMethods } from './meetings.ts';
import { readingMethods } from './reading.ts';
import { reportMethods } from './report.ts';
import { reviewMethods } from './review.ts';

export const claimsMethods = {
  ...authoringMethods,
  ...readingMethods,
  ...reviewMethods,
  ...meetingMethods,
  ...reportMethods,
};
