import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvLine } from '../../../model/safe-csv.ts';
import { caseWith } from '../../../testing/cases.ts';
import { packOf } from '../../../testing/exporting.ts';
import { redacted } from '../../../testing/redacting.ts';
import { plantedSecret } from '../../../testing/secret-forms.ts';

test('secrets planted in generated forms are in no file of the pack', async () => {
  const planted = fc.sample(plantedSecret, { seed: 2031, numRuns: 900 });
  const texts = (from: number, to: number) => planted.slice(from, to).map(({ text }) => text);
  const opened = await caseWith({
    'cells.csv': [['id', 'output'], ...texts(0, 400).map((text, at) => [`r${at}`, text])]
      .map(csvLine)
      .join(''),
    'nested.jsonl': texts(400, 800)
      .map((text, at) => JSON.stringify({ id: `n${at}`, result: { stdout: `ran\n${text}\nok` } }))
      .join('\n'),
    'terminal.txt': ['Synthetic.', ...texts(800, 880).filter((text) => !/^[[{]/.test(text))].join(
      '\n\n',
    ),
  });
  for (const text of texts(880, 890)) await opened.call('claim.add', { text });
  for (const text of texts(890, 900))
    await opened.call('note.write', { id: text.slice(-20), records: { refs: ['r1'] }, text });

  const holders = (pack: string) =>
    planted.filter(({ halves }) => halves.some((half) => pack.includes(half)));
  const kept = await packOf(opened, { redaction: { keepClasses: ['secret'] } });
  expect(holders(kept.text).length).toBeGreaterThan(800);
  expect(holders((await packOf(opened)).text).map(({ text }) => text)).toEqual([]);
});

test.each([
  ['password: sunshine', 'password: [SECRET-1]'],
  ['password: correct horse battery staple', 'password: [SECRET-1]'],
  ['PGPASSWORD=my.dog.rex psql', 'PGPASSWORD=[SECRET-1] psql'],
  ['DB_PASSWORD=k9;Lm=x2', 'DB_PASSWORD=[SECRET-1]'],
  ['Uid=sa;Pwd=Summer2031;Encrypt=true', 'Uid=sa;Pwd=[SECRET-1];Encrypt=true'],
  ['Pwd={a;b9 c};Encrypt=true', 'Pwd={[SECRET-1]};Encrypt=true'],
  ['?password=ab%20cdef&x=1', '?password=[SECRET-1]&x=1'],
  [String.raw`password = "ab\" cd9" + x`, 'password = "[SECRET-1]" + x'],
  ['JWT_SECRET=supersecret', 'JWT_SECRET=[SECRET-1]'],
  ['PIN: 4821', 'PIN: [SECRET-1]'],
  ['password: "+Tr0ub4dor"', 'password: "[SECRET-1]"'],
  ['password: "wait...what9"', 'password: "[SECRET-1]"'],
  ['password: `let me = in now`', 'password: `[SECRET-1]`'],
  ['redis://:tr0ub4dor@cache, so tr0ub4dor', 'redis://[SECRET-1]@cache, so [SECRET-2]'],
  ['POSTGRES_PASSWORD=postgres, run postgres', 'POSTGRES_PASSWORD=[SECRET-1], run postgres'],
])('finds the secret in %j', (text, expected) => {
  expect(redacted([text])).toEqual([expected]);
});

test.each([
  'print("password:", "Tr0ub4dor")',
  'log("password: " + "Tr0ub4dor")',
  '`password:` `Tr0ub4dor`',
])('finds a secret that is quoted apart from its name in %j', (text) => {
  expect(redacted([text])[0]).not.toContain('Tr0ub4dor');
});

test.each([
  'password = get_password(user)',
  'password = self.password',
  'password = base64.b64encode(raw)',
  'def login(user, password):\n    """Signs the user in."""',
  'connect(user=user, password=password)',
  'const { password: newPassword, token: string } = form;',
  'password: z.string().min(8),',
  'api_key = os.environ["OPENAI_API_KEY"]',
  'apiKey: process.env.OPENAI_API_KEY,',
  'password = getpass("Password: ")',
  'DB_PASSWORD=${DB_PASSWORD} TOKEN=$TOKEN SECRET=$(cat f) API_KEY=<your-key>',
  'token: ${{ secrets.GITHUB_TOKEN }}',
  'api_key = "your-api-key-here"',
  'Password: must be at least 8 characters',
  '  --password PASSWORD   the password to use',
  'max_tokens=4096 input_tokens: 123456 token_type: Bearer',
  '--- PASS: TestParse2Lines (0.01s)',
  'operation_key=pay-7f3a9c1d2e4b idempotency_key: 9c1d2e4b7f3a9c1d2e4b',
  'session_id: 0b6c1f0e-7a53-4d0c-9b7e-3f1d2a9c8e41 sessionId=5f1d2a9c8e41b7e3',
  'src/auth/token.py:12:import base64',
  'docker run -p 8080:80 -u 1000:1000 image; mkdir -p build',
  'http://localhost:3000/@vite/client',
  'Shorten a public key for display: 0x{head}...{tail}',
  'privateKey: "0x04ab...ef12"',
  'Unwrap it with ownerPrivateKey: `const plain = await unwrap(wrapped, owner)`',
  'write([]byte("secret: "+plantedValue), 0o644)',
  'an access token for `repositories: [<repo>]`',
  'curl -H "Authorization: Bearer $(cloud auth print-access-token)"',
  'Its errors hold `password=`, `host=` and more.',
])('leaves the code or the id in %j', (text) => {
  expect(redacted([text])).toEqual([text]);
});
