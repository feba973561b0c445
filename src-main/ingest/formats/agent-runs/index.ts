import type { Decoder, Format } from '../../format.ts';
import { auditToolFormats } from '../audit-tools/index.ts';
import { chatFormat } from './chat.ts';
import { claudeCodeFormat } from './claude-code.ts';
import { codexFormat } from './codex.ts';
import { inspectArchiveDecoder } from './inspect/archive.ts';
import { inspectFormat } from './inspect/index.ts';
import { otlpFormat } from './otlp/index.ts';

/** Chat comes last: the others hold chat messages too. */
export const runFormats: readonly Format[] = [
  ...auditToolFormats,
  claudeCodeFormat,
  codexFormat,
  otlpFormat,
  inspectFormat,
  chatFormat,
];

export const runDecoders: readonly Decoder[] = [inspectArchiveDecoder];
