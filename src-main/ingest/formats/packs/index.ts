import type { Decoder, Format } from '../../format.ts';
import { packDocumentFormat } from './document-format.ts';
import { evidenceFormat } from './evidence-format.ts';
import { PACK_FILES } from './layout.ts';

export const packFormats: readonly Format[] = [evidenceFormat, packDocumentFormat];

/** Takes a signature's turn and yields nothing, so that no decoder mistakes its bytes for text. */
export const packDecoders: readonly Decoder[] = [
  {
    id: 'pack-signature',
    accepts: ({ path }) => `/${path}`.endsWith(`/${PACK_FILES.signature}`),
    decode: () => [],
  },
];
