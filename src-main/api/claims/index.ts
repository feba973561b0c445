import { authoringMethods } from './authoring.ts';
import { meetingMethods } from './meetings.ts';
import { readingMethods } from './reading.ts';
import { reviewMethods } from './review.ts';

export const claimsMethods = {
  ...authoringMethods,
  ...readingMethods,
  ...reviewMethods,
  ...meetingMethods,
};
