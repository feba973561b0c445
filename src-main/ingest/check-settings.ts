import iconv from 'iconv-lite';
import type { ImportSettings } from '../model/import-settings.ts';
import { isKnownZone } from '../model/parse-time.ts';
import { Refusal } from '../model/refusal.ts';
import { checkMappedFields } from './formats/tables/check-map.ts';
import { formatById } from './registry.ts';

/** Refuses settings that no file could be read with, before any is. */
export function checkSettings({ zone, encoding, format, map }: ImportSettings): void {
  if (zone !== undefined && !isKnownZone(zone)) {
    throw new Refusal('unknown_zone', {
      message: `"${zone}" is not a time zone.`,
      remedy: 'Use an IANA name such as Europe/Paris or UTC, or an offset such as +08:00.',
    });
  }
  if (encoding !== undefined && !iconv.encodingExists(encoding)) {
    throw new Refusal('unknown_encoding', {
      message: `"${String(encoding)}" is not a text encoding.`,
      remedy: 'Use a name such as utf-8, utf-16le, windows-1252 or gbk.',
    });
  }
  if (format !== undefined) formatById(format);
  checkMappedFields(map);
}
