export { chooseOwner } from '../../state/contract-changes.ts';
