import type { EvidenceRecord } from './record.ts';

export type Origin = Pick<EvidenceRecord, 'capture' | 'path' | 'sha256' | 'format'>;

/** Where a record was first read. One that came in a pack lay elsewhere in the sender's case. */
export function originOf({ trace, capture, path, sha256, format }: EvidenceRecord): Origin {
  return {
    capture: trace['origin_capture'] ?? capture,
    path: trace['origin_path'] ?? path,
    sha256: trace['origin_sha256'] ?? sha256,
    format: trace['origin_format'] ?? format,
  };
}
