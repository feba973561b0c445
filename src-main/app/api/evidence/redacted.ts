import { z } from 'zod';
import { Contract } from '../../../model/contract.ts';
import { once } from '../../../model/once.ts';
import type { TextRedactor } from '../../../pack/text-redactor.ts';
import type { Evidence } from '../../../reader/evidence.ts';
import { scan, type QueryContext } from '../method.ts';

/** One is kept for each contract, so that a value keeps its marker from one answer to the next. */
const redactorsOf = once<Evidence, Map<string, Promise<TextRedactor>>>(() => new Map());

async function newRedactor(context: QueryContext, contract: Contract): Promise<TextRedactor> {
  // The rules and their word lists are a third of what a command would load.
  const { textRedactorFor } = await import('../../../pack/text-redactor.ts');
  return textRedactorFor(context, contract);
}

function redactorFor(context: QueryContext, contract: Contract): Promise<TextRedactor> {
  const [redactors, key] = [redactorsOf(context.evidence), JSON.stringify(contract)];
  const redactor = redactors.get(key) ?? newRedactor(context, contract);
  redactors.set(key, redactor);
  redactor.catch(() => redactors.delete(key));
  return redactor;
}

export const redactedMethods = {
  /** Each string in some data, under a pack's default rules and what the admitted records teach them. */
  'text.redact': scan(
    z.strictObject({ contract: Contract, data: z.unknown() }),
    async (context, { contract, data }) => (await redactorFor(context, contract)).redact(data),
  ),

  /** Puts back the values of the markers that `text.redact` gave. */
  'text.restore': scan(
    z.strictObject({ contract: Contract, text: z.string() }),
    async (context, { contract, text }) => (await redactorFor(context, contract)).restore(text),
  ),
};
