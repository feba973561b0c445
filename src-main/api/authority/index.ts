import { auditMethods } from './audit.ts';
import { chainMethods } from './chains.ts';
import { linkMethods } from './links.ts';
import { policyMethods } from './policy.ts';

export const authorityMethods = {
  ...auditMethods,
  ...chainMethods,
  ...linkMethods,
  ...policyMethods,
};
