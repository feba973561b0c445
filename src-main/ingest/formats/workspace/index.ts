import type { Format } from '../../format.ts';
import { approvalLogFormat } from './approval-log.ts';
import { approvalRecordFormat } from './approval-record.ts';
import { actionLogFormat, factCheckFormat, ledgerFormat, supportFormat } from './logs.ts';
import { markdownFormat } from './markdown.ts';
import { roleSwitchFormat } from './role-switch.ts';

export const workspaceFormats: readonly Format[] = [
  markdownFormat,
  roleSwitchFormat,
  approvalRecordFormat,
  approvalLogFormat,
  factCheckFormat,
  actionLogFormat,
  ledgerFormat,
  supportFormat,
];
