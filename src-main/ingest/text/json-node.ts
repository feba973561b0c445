import type { Fields, Span } from '../../model/record.ts';
import { problem, type ReadProblem } from '../format.ts';
import { brokenJson, isTooDeep, NESTED_TOO_DEEP } from './json-faults.ts';
import { LARGE_BYTES, lazyJson, membersFound, passThrough } from './json-lazy.ts';
import { childrenOf, nameInView, scanValue } from './json-scan.ts';
import {
  fieldsOf,
  isJsonObject,
  lenientJsonIn,
  shallowJsonIn,
  textOf,
  type Json,
} from '../../model/json/json.ts';

/** A stretch of a source that is held in memory. */
export interface Window {
  readonly text: Buffer;
  /** Given where `text` is fetched only once it is asked for. */
  readonly length?: number;
  /** Where `text` starts in the source. */
  readonly offset: number;
  lineAt(offsetInText: number): number;
}

const lengthOf = (window: Window): number => window.length ?? window.text.length;

const PLAIN_KEYWORD = /^(?:[a-z_.-]*[a-z])?$/;

const nestsTooDeep = (text: string): boolean =>
  isTooDeep(scanValue(text, Math.max(0, text.search(/[[{"]/))));

/**
 * A JSON value that knows where it was written. Asking for what is not there gives an absent
 * node with the span of its parent, so a path into a file of the wrong shape never throws.
 */
export class JsonNode {
  readonly value: Json | undefined;
  readonly #window: Window;
  /** The value that holds it, under `#key`. With no key, its span is that value's. */
  readonly #parent: JsonNode | undefined;
  readonly #key: string | number | undefined;
  /** Its bytes are a string that holds it, so its parts have no spans of their own. */
  readonly #isEmbedded: boolean;
  #childSpans: ReadonlyMap<string, Span> | undefined;
  #absent: JsonNode | undefined;

  private constructor(
    value: Json | undefined,
    window: Window,
    parent?: JsonNode,
    key?: string | number,
    isEmbedded = false,
  ) {
    this.value = value;
    this.#window = window;
    this.#parent = parent;
    this.#key = key;
    this.#isEmbedded = isEmbedded;
  }

  /** The value that fills the window. The caller may have its text, or its latin1 view, already. */
  static parse(
    window: Window,
    known: { text?: string; view?: string } = {},
  ): JsonNode | ReadProblem {
    const text = (): string => known.text ?? window.text.toString();
    const view = (): string => known.view ?? window.text.toString('latin1');
    let value =
      lengthOf(window) < LARGE_BYTES ? shallowJsonIn(text()) : lazyJson(window.text, view());
    if (value === undefined && nestsTooDeep(view()))
      return problem({ ...NESTED_TOO_DEEP, line: window.lineAt(0) });
    value ??= lenientJsonIn(text());
    if (value === undefined) return brokenJson(text(), window.lineAt(0));
    return new JsonNode(value, window);
  }

  get span(): Span {
    const { start, end } = this.#locate();
    return { start: start + this.#window.offset, end: end + this.#window.offset };
  }

  get line(): number {
    return this.#window.lineAt(this.#locate().start);
  }

  get bytes(): Buffer {
    const { start, end } = this.#locate();
    return this.#window.text.subarray(start, end);
  }

  /** A string as it is, nothing for null or an absent node, and any other value as JSON. */
  get text(): string {
    return textOf(this.value);
  }

  /** For a type, a role or a status, which a tool on the way may have spelled otherwise. */
  get lower(): string {
    const { text } = this;
    if (PLAIN_KEYWORD.test(text)) return text;
    return text.normalize('NFKC').trim().replace(/\.$/, '').toLowerCase();
  }

  /** Neither absent nor null. */
  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get isObject(): boolean {
    return isJsonObject(this.value);
  }

  get isList(): boolean {
    return Array.isArray(this.value);
  }

  get keys(): string[] {
    return isJsonObject(this.value) ? Object.keys(this.value) : [];
  }

  /** Empty for anything but a list. */
  get items(): JsonNode[] {
    return Array.isArray(this.value) ? this.value.map((item, at) => this.#child(at, item)) : [];
  }

  /** As `items`, for a list that may be too large to hold. */
  *eachItem(): Generator<JsonNode> {
    let at = 0;
    if (Array.isArray(this.value))
      for (const item of passThrough(this.value)) yield this.#child(at++, item);
  }

  has(key: string): boolean {
    return isJsonObject(this.value) && Object.hasOwn(this.value, key);
  }

  /** The first of these members that exists: formats spell one name in several ways. */
  get(...keys: string[]): JsonNode {
    const object = this.value;
    if (isJsonObject(object))
      for (const key of keys) {
        const value = object[key] ?? undefined;
        if (value !== undefined && Object.hasOwn(object, key)) return this.#child(key, value);
      }
    return object === undefined
      ? this
      : (this.#absent ??= new JsonNode(undefined, this.#window, this));
  }

  /** Every member as text, apart from these. */
  fields(...omitted: string[]): Fields {
    return isJsonObject(this.value) ? fieldsOf(this.value, omitted) : {};
  }

  /** The list or object that this string holds as JSON; else this node itself. */
  embedded(): JsonNode {
    if (typeof this.value !== 'string' || !/^\s*[[{]/.test(this.value)) return this;
    const value = nestsTooDeep(this.value) ? undefined : lenientJsonIn(this.value);
    return value === undefined ? this : this.standingFor(value);
  }

  /** A value that was worked out from this node's bytes. */
  standingFor(value: Json): JsonNode {
    return new JsonNode(value, this.#window, this, undefined, true);
  }

  #child(key: string | number, value: Json | undefined): JsonNode {
    return this.#isEmbedded
      ? new JsonNode(value, this.#window, this, undefined, true)
      : new JsonNode(value, this.#window, this, key);
  }

  #locate(): Span {
    const parent = this.#parent;
    if (!parent) return { start: 0, end: lengthOf(this.#window) };
    if (this.#key === undefined) return parent.#locate();
    return (parent.#childSpans ??= parent.#scan()).get(String(this.#key)) ?? parent.#locate();
  }

  #scan(): Map<string, Span> {
    const { bytes, isList } = this;
    const opening = bytes.indexOf(isList ? '[' : '{');
    const base = this.#locate().start + opening;
    const children = membersFound(this.value) ?? childrenOf(bytes.toString('latin1', opening), 0);
    return new Map(
      children.map((child, at) => [
        isList ? String(at) : nameInView(child),
        { start: base + child.start, end: base + child.end },
      ]),
    );
  }
}
