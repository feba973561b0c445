import { isKnownZone, secondsOfOffset } from '../../model/parse-time.ts';

/** An IANA name, or an offset in seconds. */
type Zone = string | number;

/** CST, IST and BST are left out: each names several zones. */
const HOURS_BY_ABBREVIATION = new Map(
  Object.entries({
    UT: 0,
    GMT: 0,
    WEST: 1,
    CEST: 2,
    EEST: 3,
    MSK: 3,
    HKT: 8,
    SGT: 8,
    JST: 9,
    KST: 9,
    AEST: 10,
    AEDT: 11,
    NZST: 12,
    NZDT: 13,
    EDT: -4,
    EST: -5,
    CDT: -5,
    MDT: -6,
    MST: -7,
    PDT: -7,
    PST: -8,
  }),
);

const IANA_NAME = /^(?:[a-z_]+\/[\w/+-]+|[CEW]ET|[A-Z]ST\d[A-Z]DT)$/i;
const REMEMBERED_NAMES = 1000;
const known = new Map<string, Zone | undefined>();

function lookUp(name: string): Zone | undefined {
  const hours = HOURS_BY_ABBREVIATION.get(name.toUpperCase());
  if (hours !== undefined) return hours * 3600;
  if (IANA_NAME.test(name)) return isKnownZone(name) ? name : undefined;
  return secondsOfOffset(name.replace(/^(?:UTC|GMT) ?(?=[+-])/i, '').replace('−', '-'));
}

/** Undefined if the name is unknown, or could mean more than one zone. */
export function zoneNamed(name: string): Zone | undefined {
  if (!known.has(name)) {
    if (known.size >= REMEMBERED_NAMES) known.clear();
    known.set(name, lookUp(name));
  }
  return known.get(name);
}
