import { compareMethods } from './compare.ts';
import { journalMethods } from './journal.ts';
import { verifyMethods } from './verify.ts';

export const integrityMethods = { ...verifyMethods, ...compareMethods, ...journalMethods };
