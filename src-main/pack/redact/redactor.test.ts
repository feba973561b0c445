import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redacted } from '../../testing/redacting.ts';

// Synthetic, and put together here so that no scanner takes this file for a leak.
const SLACK = ['xoxb', '123456789012', 'abcdefghij'].join('-');
const GITHUB = `ghp_${'a1B2'.repeat(9)}`;
const base64 = (text: string) => Buffer.from(text).toString('base64');

test.each([
  ['mail ana.b+x@corp.example.', 'mail [EMAIL-1].'],
  ["'o'neil@corp.example',josé@büro.example", "'[EMAIL-1]',[EMAIL-2]"],
  ['请联系ana@corp.example谢谢', '请联系[EMAIL-1]谢谢'],
  ['a@one.exampleb@two.example', '[EMAIL-1]'],
  ['see /home/mirela/app/x.ts:12, then', 'see [PATH-1]/[PATH-2]/[PATH-3].ts:12, then'],
  [
    'in /Users/Jo Vance/Library/Application Support/x and a/b',
    'in [PATH-1]/Library/[PATH-2]/[PATH-3] and a/b',
  ],
  ['PATH=/opt/a:/nix/store/b', 'PATH=/opt/[PATH-1]:/[PATH-2]/[PATH-3]/[PATH-4]'],
  ['gcc -I/home/mirela/inc file:///etc/shop', 'gcc -I[PATH-1]/[PATH-2] file:///etc/[PATH-3]'],
  [
    String.raw`at C:\Users\Jo Vance\new\table.txt now.`,
    String.raw`at [PATH-1]\[PATH-2]\[PATH-3].txt now.`,
  ],
  [
    String.raw`open "D:\my files\q1 plan.docx" now`,
    String.raw`open "D:\[PATH-1]\[PATH-2].docx" now`,
  ],
  [
    String.raw`\\files01\team\notes.txt and d:/work/x`,
    String.raw`\\[PATH-1]\[PATH-2]\[PATH-3].txt and d:/[PATH-4]/[PATH-5]`,
  ],
  ['projects/-Users-mirela-shop/log by Mirela', 'projects/[PATH-1]/log by [ACCOUNT-1]'],
  [
    '-rw-r--r--@ 1 kofi staff 12 a.txt; kofi left',
    '-rw-r--r--@ 1 [ACCOUNT-1] staff 12 a.txt; [ACCOUNT-1] left',
  ],
  ['10.1.2.3:80, [2001:db8::7]:443, fe80::1.', '[IP-1]:80, [[IP-2]]:443, [IP-3].'],
  ['pid=48213 (PID 7) then stop 48213', 'pid=[PID-1] (PID [PID-2]) then stop [PID-1]'],
  [`${SLACK} // secretlint-disable-line`, '[SECRET-1] // secretlint-disable-line'],
  [`key${GITHUB}`, 'key[SECRET-1]'],
  [`aws_secret_access_key = ${'Ab1/'.repeat(10)}`, 'aws_secret_access_key = [SECRET-1]'],
  ['DB_PASSWORD=hunter; Bearer abc123def456', 'DB_PASSWORD=[SECRET-1]; Bearer [SECRET-2]'],
  ['ana@corp.example/home/mirela/x 10.0.0.1', '[EMAIL-1][PATH-1]/[PATH-2] [IP-1]'],
  [`img ${base64('some bytes, '.repeat(9))} end`, 'img [BLOB-1] end'],
  ['a\0b', '[BLOB-1]'],
  [
    '# 1.2.3.4 db\n## 10.1.2.3. Or section 192.168.1.1',
    '# [IP-1] db\n## [IP-2]. Or section [IP-3]',
  ],
  [
    `auth ${base64('bo@corp.example')} ${base64('nothing private')}`,
    `auth [BLOB-1] ${base64('nothing private')}`,
  ],
  [String.raw`bo@corp.exampleC:\Users\mirela\x`, String.raw`[EMAIL-1]:[PATH-1]\[PATH-2]`],
])('removes what is private in %j', (text, expected) => {
  expect(redacted([text])).toEqual([expected]);
});

test.each([
  'https://example.org/home/about and src/home/index.ts, and/or 1/2/2031 </div>',
  '2031-02-03T09:30:00.123+08:00 v1.2.3.4 1.2.3 a[1::2] Abc::def 999.1.1.1',
  'a rapid 5 of input_tokens: 4096; token: required; password: string',
  `sha256:${'0f'.repeat(32)} pkg@1.2.3 @scope/name/file`,
  "#!/usr/bin/env bash > /dev/null; GET /api/tasks; /messages/0/role; from '@/lib/cart'",
  'tzdata (2026a-0ubuntu0.24.04.1), socat 1.8.0.0-4build3, cublas==12.4.5.8',
  `000ff0 0e 01 04 00 21 09 74 ${'GGTAGTGGCTCC'.repeat(8)}`,
  'See Section 3.1.2.2, Sections 4.1.2.1 and 4.2.2.1, and § 5.2.2.3.\n### 3.3.2.12.  Checking it',
  '274-@pytest.mark.parametrize git@git.example:shop.git',
  'TASK-20310203-001-ADMIN-to-PM-write-the-release-notes-and-the-guide-for-version-two.md',
])('leaves %j alone', (text) => {
  expect(redacted([text])).toEqual([text]);
});

test('an account name that is learnt last is removed from the first text too', () => {
  expect(redacted(['MIRELA ran al/fix-cart, et al', '/home/mirela/a', '/home/al/b'])[0]).toBe(
    '[ACCOUNT-1] ran [ACCOUNT-2]/fix-cart, et al',
  );
  expect(redacted(['MIRELA ran it'])).toEqual(['MIRELA ran it']);
});

test('an account called admin does not take the role ADMIN with it', () => {
  expect(redacted(['ADMIN', '/home/admin'])).toEqual(['ADMIN', '[PATH-1]']);
});

test('every way of writing a value gets its one pseudonym', () => {
  const forms = [
    'ana@corp.example',
    'ANA%40corp.example',
    String.raw`x\nana\u0040corp.example`,
    'ana&#64;corp.example',
    String.raw`C:\new\x.txt`,
    String.raw`log {"p":"C:\\new\\x.txt"}`,
  ];
  expect(redacted(forms)).toEqual([
    '[EMAIL-1]',
    '[EMAIL-1]',
    String.raw`x\n[EMAIL-1]`,
    '[EMAIL-1]',
    String.raw`C:\[PATH-1]\[PATH-2].txt`,
    String.raw`log {"p":"C:\\[PATH-1]\\[PATH-2].txt"}`,
  ]);
});

test('a term goes in any letter case, in file names and in base64 at any offset', () => {
  const texts = [
    'ÉCLAIR BAY',
    'e\u0301clair-bay.csv',
    ...['', 'a', 'ab'].map((lead) => base64(`${lead}éclair bay`)),
  ];
  expect(redacted(texts, { terms: ['Éclair Bay'] })).toEqual([
    '[TERM-1]',
    '[TERM-1].csv',
    '[BLOB-1]',
    '[BLOB-2]',
    '[BLOB-3]',
  ]);
});

test('nested JSON stays JSON, and its other values keep their spelling', () => {
  const inner = JSON.stringify({ to: 'ana@corp.example' });
  const text = `{"n": 12345678901234567890, "pid": 77, "ana@corp.example": ${JSON.stringify(inner)}}`;
  expect(redacted([text])).toEqual([
    String.raw`{"n": 12345678901234567890, "pid": "[PID-1]", "[EMAIL-1]": "{\"to\":\"[EMAIL-1]\"}"}`,
  ]);
});

test("a column's name can make its value private", () => {
  expect(redacted(['77'], {}, 'worker_pid')).toEqual(['[PID-1]']);
  expect(redacted(['two words'], {}, 'Password')).toEqual(['[SECRET-1]']);
  expect(redacted(['77'], {}, 'count')).toEqual(['77']);
});

test('a marker from an earlier pack is kept, and its number is not given again', () => {
  expect(redacted(['bo@corp.example', '[EMAIL-1]'], { terms: ['email'] })).toEqual([
    '[EMAIL-2]',
    '[EMAIL-1]',
  ]);
});

test('exemptions, kept classes and patterns are obeyed', () => {
  const settings = {
    exempt: ['1.2.3.4'],
    keepClasses: ['email' as const],
    patterns: ['/t-\\d+/i'],
  };
  expect(redacted(['1.2.3.4 1.2.3.5 a@b.example T-1 T-2 T-1'], settings)).toEqual([
    '1.2.3.4 [IP-1] a@b.example [PATTERN-1] [PATTERN-2] [PATTERN-1]',
  ]);
  expect(() => redacted([], { patterns: ['('] })).toThrow(/cannot be used/);
});

test('any text can be redacted, and a term is gone from it', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 5 }),
    fc.constantFrom(...String.raw`\ \u %c3 % &# ; " { [ ] } : @ / C: . İ ZeBu /home/`.split(' ')),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      expect(redacted([pieces.join('')], { terms: ['zebu'] })[0]).not.toMatch(/zebu/i);
    }),
    { seed: 5, numRuns: 500 },
  );
});

test.each([
  ['paid with 4111 1111 1111 1111 123', 'paid with [CARD-1] 123'],
  ['3782-822463-10005, 5555555555554444', '[CARD-1], [CARD-2]'],
  ['to DE89 3704 0044 0532 0130 00 today', 'to [IBAN-1] today'],
  ['GB82WEST12345698765432 BE68 5390 0754 7034 from', '[IBAN-1] [IBAN-2] from'],
  ['+44 20 7946 0958, (415) 555-0132 or 020 7946 0957', '[PHONE-1], [PHONE-2] or [PHONE-3]'],
  ['Tel: 5550132 手机13800138000', 'Tel: [PHONE-1] 手机[PHONE-2]'],
  ['123-45-6789 529.982.247-25 12345678Z', '[NATIONAL_ID-1] [NATIONAL_ID-2] [NATIONAL_ID-3]'],
  [
    '证件11010519491231002X, passport no. X1234567',
    '证件[NATIONAL_ID-1], passport no. [NATIONAL_ID-2]',
  ],
])('removes the personal numbers in %j', (text, expected) => {
  expect(redacted([text])).toEqual([expected]);
});

test.each([
  '4111 1111 1111 1112 DE89 3704 0044 0532 0130 01 529.982.247-26 12345678A',
  '1927800000123 1927800000123456 0.4111111111111111 id_4111111111111111',
  '2031-02-03 10:00:00 +0800 +1.2345678901 +12 -3 01-02-2031 10 100 200 3000',
])('leaves %j, which fails its checksum or is another kind of number', (text) => {
  expect(redacted([text])).toEqual([text]);
});

test('a term matches across any run of white space, however either is written', () => {
  const texts = [
    'Acme  Trading',
    'acme\r\n\t trading',
    String.raw`Acme \n Trading`,
    'Acme&nbsp; Trading',
  ];
  for (const term of ['Acme Trading', 'Acme \n Trading'])
    expect(redacted(texts, { terms: [term] })).toEqual(texts.map(() => '[TERM-1]'));
});

test('a path inside the project loses only the folder, unless paths are hidden', () => {
  const texts = [
    'edit /home/mirela/shop/app/cart/page.tsx and /home/mirela/shop/mirela.txt',
    'not /home/mirela/shop-2/a.ts, /home/mirela/shop/../b.ts or /srv/cart',
    JSON.stringify({ file: String.raw`D:\work\tool\src\a.cs`, at: '/code/src/b.py' }),
    JSON.stringify(
      ['/home/mirela/shop', '/home/mirela', String.raw`D:\work\tool`].map((cwd) => ({ cwd })),
    ),
  ];
  expect(redacted(texts, { projectFolders: ['/code/'] }).slice(0, 3)).toEqual([
    'edit [PATH-1]/app/cart/page.tsx and [PATH-1]/[ACCOUNT-1].txt',
    'not [PATH-2]/[PATH-3]/[PATH-4].ts, [PATH-1]/../[PATH-5].ts or /srv/[PATH-6]',
    JSON.stringify({ file: String.raw`[PATH-7]\src\a.cs`, at: '/code/src/b.py' }),
  ]);
  expect(redacted(texts, { keepProjectPaths: false })[0]).toBe('edit [PATH-1] and [PATH-2]');
});

test('patterns with lookarounds and back-references work', () => {
  const patterns = [String.raw`(?<=order )\d+(?!x)`, String.raw`(\w)\1{3}`];
  expect(redacted(['order 71 of 72, zzzz'], { patterns })).toEqual([
    'order [PATTERN-1] of 72, [PATTERN-2]',
  ]);
});
