import { call } from '../../host/index.ts';
import { workspace } from '../../state/index.ts';

/** The cutoff carries over to the new owner only where it means something on that owner's clock. */
export async function chooseOwner(owner: string | undefined): Promise<void> {
  const contract = { ...workspace.contract, owner, before: undefined };
  const carriesOver =
    contract.cutoff !== undefined &&
    (await call('contract.summary', { contract }).then(
      ({ axis }) => typeof axis?.position === 'number',
      () => false,
    ));
  workspace.setContract(carriesOver ? contract : { ...contract, cutoff: undefined });
}
