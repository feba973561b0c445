import { formatTime } from '../../model/time.ts';
import { nameOf } from '../node.ts';
import { isBefore, type Moment } from '../order.ts';
import { examine, type Check } from './check.ts';

function shareAClock(a: Moment, b: Moment): boolean {
  if (a.time.clock !== b.time.clock) return false;
  return a.time.clock === 'instant' || (a.time.clock === 'ordinal' && a.owner === b.owner);
}

export const citesFuture: Check = {
  code: 'cites_future',
  title: 'A citation of a record that was not yet readable',
  limit: 'Times come from the writers’ own clocks, and the citing file may have been edited later.',
  run({ graph }) {
    const citers = graph.having('cites').map((at) => ({
      at,
      cited: [...new Set(at.cites.flatMap((id) => graph.resolve(id, at) ?? []))].filter(
        (each) => shareAClock(at, each) && !each.facts.trimmed,
      ),
    }));
    return examine(
      citers.filter(({ cited }) => cited.length > 0),
      'No admitted record cites another whose time can be compared with its own.',
      ({ at, cited }) =>
        cited
          .filter((each) => isBefore(at, each))
          .map((later) => ({
            at,
            grounds: [later],
            aspect: later.ref,
            message: `${nameOf(at)} (${formatTime(at.time)}) cites ${nameOf(later)}, which became readable only later (${formatTime(later.time)}).`,
          })),
    );
  },
};
