import type { Format } from '../../format.ts';
import { decisionLogFormat } from './decision-log.ts';
import { stepListFormat } from './step-list.ts';
import { styleAuditFormat } from './style-audit.ts';

export const auditToolFormats: readonly Format[] = [
  decisionLogFormat,
  stepListFormat,
  styleAuditFormat,
];
