import { scanValue, unquoted } from '../../text/json-scan.ts';

/** Valid JSON without its spaces, and with strings escaped as `JSON.stringify` escapes them. */
export function compact(text: string, spell = (number: string): string => number): string {
  const pieces: string[] = [];
  for (let at = 0; at < text.length;) {
    const quote = text.indexOf('"', at);
    const between = text.slice(at, quote < 0 ? undefined : quote);
    pieces.push(between.replace(/\s+/g, '').replace(/-?\d[\d.eE+-]*/g, spell));
    if (quote < 0) break;
    at = scanValue(text, quote).end;
    const string = text.slice(quote, at);
    pieces.push(string.includes('\\') ? JSON.stringify(JSON.parse(string)) : string);
  }
  return pieces.join('');
}

/** A string as it is, null as nothing, and any other value as compact JSON. */
export function textOfValue(value: string): string {
  if (value.startsWith('"')) return unquoted(value);
  if (value.startsWith('{') || value.startsWith('[')) return compact(value);
  return value === 'null' ? '' : value;
}
