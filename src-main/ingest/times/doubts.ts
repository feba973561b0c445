import type { Problem } from '../../model/problem.ts';

/** Why a time may not be the point that its writer meant. */
export type Doubt = 'zone_unknown' | 'zone_replaced' | 'date_order_unknown' | 'date_order_mixed';

export const DOUBTS: Record<Doubt, (time: string) => Pick<Problem, 'message' | 'remedy'>> = {
  zone_unknown: (time) => ({
    message: `The time ${time} names no certain zone, so it spans every zone until you state one with --zone.`,
    remedy: 'State its zone in the import settings, such as --zone UTC or --zone Europe/Paris.',
  }),
  zone_replaced: (time) => ({
    message: `The zone given for ${time} is unknown or has several meanings, so the stated zone was used in its place.`,
    remedy: 'If that is not the zone meant, state the right one with --zone.',
  }),
  date_order_unknown: (time) => ({
    message: `The date ${time} is ambiguous: it may be day-first or month-first, and no other date in the file tells. It spans both readings until you choose with --date-order.`,
    remedy: 'State --date-order dmy for day-first, or --date-order mdy for month-first.',
  }),
  date_order_mixed: (time) => ({
    message: `The date ${time} is ambiguous: the file has both day-first and month-first dates. It spans both readings until you choose with --date-order.`,
    remedy:
      'Check whether a spreadsheet converted some of the dates. State --date-order dmy or mdy if one order is right.',
  }),
};
