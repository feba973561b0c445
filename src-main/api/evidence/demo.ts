import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { WritableCase } from '../../case/case-file.ts';
import { Refusal } from '../../model/refusal.ts';
import { task } from '../method.ts';
import { importFiles } from './captures.ts';

/** The claim map comes last, when all that it cites is in the case. */
const CAPTURES = ['duplicate-effect', 'observer', 'before', 'after', 'claims'];

/** This module lies at one depth in the source and at another in a build. */
function demoFolder(from = import.meta.dirname): string {
  const folder = join(from, 'fixtures', 'demo');
  if (existsSync(folder)) return folder;
  if (dirname(from) !== from) return demoFolder(dirname(from));
  throw new Refusal('demo_missing', {
    message: "The demo's files are missing from this installation.",
    remedy: 'Install Knowable again.',
  });
}

export const demoMethods = {
  /** Makes the demo case by the ordinary import. `fixtures` is for a host that keeps them elsewhere. */
  'demo.build': task(
    z.strictObject({ path: z.string().min(1), fixtures: z.string().optional() }),
    async ({ job }, { path, fixtures = demoFolder() }) => {
      WritableCase.create(path);
      const file = WritableCase.open(path);
      try {
        for (const name of CAPTURES)
          await importFiles({ file, job }, { paths: [join(fixtures, name)], name, settings: {} });
      } catch (error) {
        file.close();
        rmSync(path);
        throw error;
      }
      file.close();
      return { path };
    },
  ),
};
