import { problem, type Format, type ReadContext } from '../../format.ts';
import { DOCUMENT_FORMAT, EVIDENCE_FOLDER, MINUTES_FOLDER, PACK_FILES } from './layout.ts';
import type { SignatureCheck } from './signature.ts';
import { packsAmong, type SurveyedPack } from './survey.ts';

/** How a pack fared when it was imported. It is the layout of the pack's `manifest.json`. */
export interface PackCheck {
  readonly root: string;
  readonly files: number;
  readonly faults: number;
  readonly isSealed: boolean;
  readonly signature: SignatureCheck;
}

/** The bag's declaration and manifests are left to the format that reads those. */
const DOCUMENTS: readonly string[] = [
  PACK_FILES.bagInfo,
  PACK_FILES.manifest,
  PACK_FILES.readme,
  PACK_FILES.report,
  PACK_FILES.claimMap,
  PACK_FILES.custody,
  PACK_FILES.findings,
  PACK_FILES.decisions,
  PACK_FILES.context,
  PACK_FILES.signature,
  PACK_FILES.publicKey,
];

function packHolding(path: string, context: ReadContext): SurveyedPack | undefined {
  return context.survey(packsAmong).find(({ root }) => {
    const inPack = path.startsWith(root) ? path.slice(root.length) : '';
    return DOCUMENTS.includes(inPack) || inPack.startsWith(MINUTES_FOLDER);
  });
}

/** What a pack says about its evidence is not evidence, so it yields no records. */
export const packDocumentFormat: Format = {
  id: DOCUMENT_FORMAT,
  label: 'Part of a pack',
  recognises: (source, context) => packHolding(source.path, context) !== undefined,
  *read({ path }, context) {
    const pack = packHolding(path, context);
    if (!pack) return;
    const { root, matching, faults, isSealed, signature } = pack;
    const lacksManifest = faults.some(
      (fault) => fault.code === 'pack_missing' && fault.path === root + PACK_FILES.manifest,
    );
    if (path !== root + (lacksManifest ? PACK_FILES.readme : PACK_FILES.manifest)) return;
    const check: PackCheck = {
      root,
      files: matching.size,
      faults: faults.length,
      isSealed,
      signature,
    };
    yield { type: 'layout', layout: check };
    // An evidence file that is there reports its own fault.
    for (const fault of faults)
      if (fault.code === 'pack_missing' || !fault.path.startsWith(root + EVIDENCE_FOLDER))
        yield problem(fault);
  },
};
