import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { folderWith } from './cases.ts';

export interface Member {
  readonly name: string;
  readonly content: string | Buffer;
  /** Unix mode bits, such as 0o120777 for a link. */
  readonly mode?: number;
  readonly declaredSize?: number;
  readonly declaredChecksum?: number;
}

function packed(...fields: [value: number, bytes: number][]) {
  return Buffer.concat(
    fields.map(([value, bytes]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

/** A zip on disk, written by hand because zip libraries refuse to make faulty ones. */
export function zipWith(members: readonly Member[]) {
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const member of members) {
    const [name, content] = [Buffer.from(member.name), Buffer.from(member.content)];
    const {
      mode = 0o100644,
      declaredSize = content.length,
      declaredChecksum = crc32(content),
    } = member;
    const data = deflateRawSync(content);
    // prettier-ignore
    const shared = packed([20, 2], [0x800, 2], [8, 2], [0x210000, 4], [declaredChecksum, 4], [data.length, 4], [declaredSize, 4], [name.length, 2], [0, 2]);
    const body = Buffer.concat([packed([0x04034b50, 4]), shared, name, data]);
    const place = packed([0, 6], [mode * 2 ** 16, 4], [offset, 4]);
    directory.push(Buffer.concat([packed([0x02014b50, 4], [0x314, 2]), shared, place, name]));
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(directory);
  const count = members.length;
  // prettier-ignore
  const end = packed([0x06054b50, 4], [0, 4], [count, 2], [count, 2], [listing.length, 4], [offset, 4], [0, 2]);
  const path = join(folderWith(), 'evidence.zip');
  writeFileSync(path, Buffer.concat([...bodies, listing, end]));
  return path;
}
