export const PACK_FORMAT = 'knowable-pack';
export const PACK_VERSION = 1;
export const EVIDENCE_FORMAT = 'pack-evidence';
export const DOCUMENT_FORMAT = 'pack-document';

/** The files of a pack that are not evidence, by their paths in the bag. */
export const PACK_FILES = {
  declaration: 'bagit.txt',
  bagInfo: 'bag-info.txt',
  payloadManifest: 'manifest-sha256.txt',
  tagManifest: 'tagmanifest-sha256.txt',
  signature: 'signature.sig',
  publicKey: 'signer.pem',
  manifest: 'data/manifest.json',
  readme: 'data/README.md',
  report: 'data/index.html',
  claimMap: 'data/claim-evidence-map.csv',
  custody: 'data/chain-of-custody.csv',
  findings: 'data/findings.json',
  decisions: 'data/decisions.json',
  context: 'data/context.json',
} as const;

export const EVIDENCE_FOLDER = 'data/evidence/';
export const MINUTES_FOLDER = 'data/minutes/';

/** The label in `bag-info.txt` by which a pack is known even if its own manifest is damaged. */
export const VERSION_LABEL = 'Knowable-Pack-Version';
