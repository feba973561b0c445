import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import {
  DEFAULT_POLICY,
  parsePolicy,
  Policy,
  policyOf,
  policySet,
  POWERS,
} from '../../facts/policy.ts';
import { command, query, task } from '../method.ts';

export const policyMethods = {
  'policy.get': query(z.strictObject({}), ({ file }) => ({
    policy: policyOf(file.journal),
    default: DEFAULT_POLICY,
    powers: POWERS,
  })),

  'policy.parse': task(z.strictObject({ text: z.string() }), (_context, { text }) =>
    parsePolicy(text),
  ),

  'policy.set': command(z.strictObject({ policy: Policy }), ({ file }, { policy }) => {
    const changed = !isDeepStrictEqual(policy, policyOf(file.journal));
    if (changed) file.write(() => file.journal.append(policySet, policy));
    return { policy, changed };
  }),
};
