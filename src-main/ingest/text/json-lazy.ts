/**
 * Parsed JSON takes some thirty times the room of its text. So the members of a large list or
 * object are parsed only when they are read, and a reader may take a list's items one at a time.
 */
import type { Span } from '../../model/record.ts';
import { childrenOf, nameInView, type Scanned } from './json-scan.ts';
import { jsonIn, type Json } from './json.ts';

export const LARGE_BYTES = 1024 * 1024;

interface Members {
  /** Their spans address the bytes that the outermost value was made of. */
  readonly children: readonly Scanned[];
  readonly start: number;
  parse(child: Span): Json | undefined;
}

const membersByValue = new WeakMap<object, Members>();

function isLarge(view: string, { start, end }: Span): boolean {
  return end - start >= LARGE_BYTES && /[[{]/.test(view.charAt(start));
}

/** Throws unless it is JSON. A large value is tried with a zero in place of each of its members. */
function check(view: string, span: Span): void {
  let [outline, at] = ['', span.start];
  for (const child of isLarge(view, span) ? childrenOf(view, span.start) : []) {
    check(view, child);
    outline += `${view.slice(at, child.start)} 0 `;
    at = child.end;
  }
  JSON.parse(outline + view.slice(at, span.end));
}

function valueIn(bytes: Buffer, view: string, span: Span): Json | undefined {
  if (!isLarge(view, span)) return jsonIn(bytes.toString('utf8', span.start, span.end));
  const children = childrenOf(view, span.start);
  const parse = (child: Span): Json | undefined => valueIn(bytes, view, child);
  const container: Json = view[span.start] === '[' ? [] : {};
  children.forEach((child, at) => {
    let value: Json | undefined;
    const get = (): Json | undefined => (value ??= parse(child));
    const key = Array.isArray(container) ? at : nameInView(child);
    Object.defineProperty(container, key, { get, enumerable: true, configurable: true });
  });
  membersByValue.set(container, { children, start: span.start, parse });
  return container;
}

/** `view` is `bytes` as latin1. Undefined unless they are strict JSON. */
export function lazyJson(bytes: Buffer, view: string): Json | undefined {
  const whole = { start: view.search(/\S/), end: view.length };
  try {
    check(view, whole);
  } catch {
    return undefined;
  }
  return valueIn(bytes, view, whole);
}

/** The items of a list. Those of a large one are parsed as they are reached, and not kept. */
export function passThrough(list: Json[]): Iterable<Json | undefined> {
  const members = membersByValue.get(list);
  return members ? members.children.values().map(members.parse) : list;
}

/** Where the members of a large value lie, counted from its opening bracket. */
export function membersFound(value: Json | undefined): Scanned[] | undefined {
  const members = value && typeof value === 'object' ? membersByValue.get(value) : undefined;
  return members?.children.map((child) => ({
    ...child,
    start: child.start - members.start,
    end: child.end - members.start,
  }));
}
