import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256Of } from '../../src-main/model/bytes.ts';
import { isInstalled, KNOWABLE, medianOf, run } from './measure.ts';
import { report } from './report.ts';

const REPEATS = 3;

function writeBag(bag: string, files: number, bytesEach: number): void {
  mkdirSync(join(bag, 'data'), { recursive: true });
  const lines = Array.from({ length: files }, (_, n) => {
    const [path, bytes] = [`data/${n}.bin`, randomBytes(bytesEach)];
    writeFileSync(join(bag, path), bytes);
    return `${sha256Of(bytes)}  ${path}\n`;
  });
  writeFileSync(join(bag, 'manifest-sha256.txt'), lines.join(''));
  writeFileSync(join(bag, 'bagit.txt'), 'BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n');
}

function benchBag(bag: string, name: string, files: number, bytesEach: number): void {
  writeBag(bag, files, bytesEach);
  const secondsOf = (command: readonly string[]): number =>
    medianOf(REPEATS, () => run(command, bag)).seconds;
  const ours = secondsOf([...KNOWABLE, 'verify', bag]);
  const bagit = isInstalled('bagit.py')
    ? secondsOf(['bagit.py', '--validate', '--quiet', bag])
    : undefined;
  const sha256sum = isInstalled('sha256sum')
    ? secondsOf(['sha256sum', '--quiet', '-c', 'manifest-sha256.txt'])
    : undefined;
  report({ job: `Verify ${name}`, value: ours, unit: 's' });
  report({ job: `Verify ${name}: bagit.py --validate`, value: bagit, unit: 's' });
  report({ job: `Verify ${name}: sha256sum -c`, value: sha256sum, unit: 's' });
  report({
    job: `Verify ${name} against bagit.py`,
    value: bagit && ours / bagit,
    unit: '×',
    atMost: 1,
  });
  rmSync(bag, { recursive: true });
}

export function benchVerify(scratch: string): void {
  benchBag(join(scratch, 'large'), '2 GB in 200 files', 200, 10_000_000);
  benchBag(join(scratch, 'small'), '20,000 files of 2 kB', 20_000, 2000);
}
