import type { Span } from '../../../model/record.ts';
import { childrenOf, pastSpace, scanValue, unquoted } from '../../text/json-scan.ts';

/** Python's `repr` of a float: `12.0`, `1e-07`, `1e+16`. */
function pythonFloat(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const [digits, exponent] = value.toExponential().split('e');
  const power = Number(exponent);
  if (power >= -4 && power < 16) return Number.isInteger(value) ? `${value}.0` : String(value);
  return `${digits}e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
}

function scalar(written: string): string {
  if (written.startsWith('"')) return JSON.stringify(JSON.parse(written));
  if (/^-?\d+$/.test(written)) return String(BigInt(written));
  return /^-?\d/.test(written) ? pythonFloat(Number(written)) : written;
}

/** UTF-8 sorts by code point, as Python does. JavaScript's own order differs beyond U+FFFF. */
function byCodePoint([a]: [string, Span], [b]: [string, Span]): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/**
 * A valid JSON object as Python writes it with sorted keys and no spaces, less one top-level
 * member. It works from the text: parsing would lose `12.0`, large integers and repeated keys.
 */
export function canonicalJson(
  text: string,
  omitted: string,
): { json: string; repeatedKeys: string[] } {
  const repeatedKeys: string[] = [];
  const write = ({ start, end }: Span, without?: string): string => {
    if (text[start] !== '[' && text[start] !== '{') return scalar(text.slice(start, end));
    const children = childrenOf(text, start);
    if (text[start] === '[') return `[${children.map((item) => write(item)).join(',')}]`;
    const members = new Map<string, Span>();
    for (const value of children) {
      const key = unquoted(value.key);
      if (members.has(key)) repeatedKeys.push(key);
      members.set(key, value);
    }
    const kept = [...members].filter(([key]) => key !== without).sort(byCodePoint);
    return `{${kept.map(([key, value]) => `${JSON.stringify(key)}:${write(value)}`).join(',')}}`;
  };
  return { json: write(scanValue(text, pastSpace(text, 0)), omitted), repeatedKeys };
}
