import { PACK_FILES } from '../../ingest/formats/packs/layout.ts';
import { limitsOf, type PackContents } from './contents.ts';

const { payloadManifest, tagManifest, publicKey, signature } = PACK_FILES;

function signaturePart(fingerprint: string | null): string {
  if (fingerprint === null) {
    return `The pack is not signed, so whoever changed a file could also change the manifests. Compare the
zip's SHA-256 with one that the sender gave you by another route.`;
  }
  return `The pack is signed. Check the signature, and print the signer's fingerprint:

    openssl pkeyutl -verify -pubin -inkey ${publicKey} -rawin -in ${tagManifest} -sigfile ${signature}
    openssl pkey -pubin -in ${publicKey} -outform DER | sha256sum

The pack gives it as ${fingerprint}.
Anyone can sign with a key of their own, so ask the sender for their fingerprint by another route.`;
}

export function readmeOf(pack: PackContents): string {
  return `# Evidence pack

This is a sanitized extract of a case, made with Knowable. Open index.html in a browser to read it;
the page makes no request. To question the evidence yourself, import the zip into Knowable.

## Verify it

The pack is a BagIt 1.0 bag. In the folder that holds bagit.txt, run:

    sha256sum -c ${tagManifest}
    sha256sum -c ${payloadManifest}

\`bagit.py --validate .\` and \`knowable verify .\` do the same, and also notice a file that was added.

${signaturePart(pack.fingerprint)}

## What is here

| File | Holds |
| --- | --- |
| index.html | the sender's write-up, if there is one; then claims with their evidence, findings, chains and a timeline |
| evidence/ | one JSON Lines file for each source: a header line, then one record a line |
| claim-evidence-map.csv | one row for each link from a claim to its evidence |
| chain-of-custody.csv | each original's SHA-256, its derivative's, and the classes removed from it |
| findings.json | what each check observed, and which checks could not run |
| decisions.json | the rulings of the sender's reviewers |
| minutes/ | the minutes of review meetings, if there were any |
| context.json | the role policy, saved questions, asserted links and decisions, tags and notes |
| manifest.json | scope, contract, sanitization rules and the head of the case's journal |

A bracketed marker stands where something was removed. The same marker is the same value throughout
this pack, and means nothing in another. A ref, written DIGEST:START-END, is a range of bytes in the
evidence file whose SHA-256 starts with DIGEST.

## Limits

${limitsOf(pack)
  .map((limit) => `- ${limit}`)
  .join('\n')}
`;
}
