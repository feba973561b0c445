import type { ImportSettings } from '../../../src-main/model/import-settings.ts';
import type { Choice } from '../../ui/types.ts';

/** How many problems a receipt brings into a dialog. */
export const RECEIPT_PROBLEMS = 2000;

export const ENCODINGS: readonly Choice[] = [
  { value: 'utf-8', label: 'UTF-8' },
  { value: 'utf-16le', label: 'UTF-16 LE' },
  { value: 'utf-16be', label: 'UTF-16 BE' },
  { value: 'windows-1252', label: 'Windows-1252' },
  { value: 'windows-1250', label: 'Windows-1250' },
  { value: 'windows-1251', label: 'Windows-1251' },
  { value: 'macroman', label: 'Mac Roman' },
  { value: 'gbk', label: 'GBK' },
  { value: 'big5', label: 'Big5' },
  { value: 'shift_jis', label: 'Shift JIS' },
  { value: 'euc-kr', label: 'EUC-KR' },
];

export const DELIMITERS: readonly Choice[] = [
  { value: ',', label: 'Comma' },
  { value: ';', label: 'Semicolon' },
  { value: '\t', label: 'Tab' },
  { value: '|', label: 'Bar' },
];

export const DATE_ORDERS: readonly Choice<'dmy' | 'mdy'>[] = [
  { value: 'dmy', label: 'Day first' },
  { value: 'mdy', label: 'Month first' },
];

/** The empty choice leaves the setting to detection, and says what that found. */
export function withDetected(
  choices: readonly Choice[],
  stated: string | undefined,
  found: string | null | undefined,
): Choice[] {
  const label =
    stated === undefined && (choices.find(({ value }) => value === found)?.label ?? found);
  const isOther = stated !== undefined && !choices.some(({ value }) => value === stated);
  return [
    { value: '', label: label ? `Auto: ${label}` : 'Auto' },
    ...choices,
    ...(isOther ? [{ value: stated, label: stated }] : []),
  ];
}

/** An empty value takes the setting back. */
export function amended(
  settings: ImportSettings,
  change: Partial<Record<keyof ImportSettings, unknown>>,
): ImportSettings {
  const entries = Object.entries({ ...settings, ...change });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== ''));
}

/** Gives a column to a field, and takes it from those that had it. An empty field frees it. */
export function remapped(
  settings: ImportSettings,
  mapping: Readonly<Record<string, string>>,
  column: string,
  field: string,
): ImportSettings {
  const freed = Object.keys(mapping).filter((other) => mapping[other] === column);
  const map = { ...settings.map, ...Object.fromEntries(freed.map((other) => [other, ''])) };
  return { ...settings, map: field === '' ? map : { ...map, [field]: column } };
}
