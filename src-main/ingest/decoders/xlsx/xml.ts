import { StringDecoder } from 'node:string_decoder';
import { Parser } from 'saxen';
import type { FoundFile } from '../../files/file-set.ts';
import { LIMITS } from '../../limits.ts';

export type Attribute = (name: string) => string | undefined;

/** Names come without their namespace prefix, which writers choose freely. */
export interface XmlHandler {
  open?(name: string, attribute: Attribute): void;
  close?(name: string): void;
  text?(text: string): void;
}

const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The parser's own decoding cuts characters beyond U+FFFF in half. */
function decoded(text: string): string {
  return text.replace(/&(#x?)?(\w{1,8});/g, (entity, radix: string | undefined, name: string) =>
    radix
      ? String.fromCodePoint(parseInt(name, radix === '#' ? 10 : 16))
      : (ENTITIES.get(name) ?? entity),
  );
}

/** Streams a member through a handler, pausing after each piece. No entity is ever expanded. */
export async function* streamXml(member: FoundFile, handler: XmlHandler): AsyncGenerator<void> {
  let sinceClose = 0;
  const parser = new Parser()
    .on('openTag', (name, attributes) =>
      handler.open?.(localName(name), (wanted) => {
        const found = Object.entries(attributes()).find(([key]) => localName(key) === wanted);
        return found && decoded(found[1]);
      }),
    )
    .on('closeTag', (name) => {
      sinceClose = 0;
      handler.close?.(localName(name));
    })
    .on('text', (text) => handler.text?.(decoded(text)))
    .on('cdata', (text) => handler.text?.(text));
  const utf8 = new StringDecoder();
  for await (const piece of member.pieces()) {
    if ((sinceClose += piece.length) > LIMITS.recordBytes) throw new Error('a cell is too large');
    parser.write(utf8.write(piece).replace(/^\uFEFF(?=<)/, ''));
    yield;
  }
  parser.end();
}

export async function readXml(member: FoundFile | undefined, handler: XmlHandler): Promise<void> {
  if (!member) return;
  const pieces = streamXml(member, handler);
  while (!(await pieces.next()).done);
}

/** Gathers the text of a cell or a shared string, without its phonetic guides and formulas. */
export class CellText {
  #text = '';
  #isInValue = false;
  #isInGuide = false;

  open(name: string): void {
    if (name === 'rPh') this.#isInGuide = true;
    this.#isInValue = !this.#isInGuide && (name === 't' || name === 'v');
  }

  close(name: string): void {
    if (name === 'rPh') this.#isInGuide = false;
    this.#isInValue = false;
  }

  add(text: string): void {
    if (this.#isInValue) this.#text += text;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) =>
      String.fromCharCode(parseInt(code, 16)),
    );
  }
}
