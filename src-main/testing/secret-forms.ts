import fc from 'fast-check';

// Synthetic. In each form, NAME stands for a secret-like name and VALUE for the secret.

const NAME_WORDS = [
  'password',
  'db password',
  'db pass',
  'admin passwd',
  'smtp pwd',
  'key passphrase',
  'api key',
  'openai api key',
  'stripe secret key',
  'secret key base',
  'client secret',
  'jwt secret',
  'access token',
  'github token',
  'mailgun key',
  'password prod',
].map((name) => name.split(' '));

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
const SPELLINGS: ((words: string[]) => string)[] = [
  (words) => words.join('_'),
  (words) => words.join('-'),
  (words) => words.join('_').toUpperCase(),
  (words) => words.map(capital).join(''),
  ([first, ...rest]) => first + rest.map(capital).join(''),
  (words) => `app.${words.join('_')}`,
];

/** Forms in which a value may hold punctuation. */
const QUOTED_FORMS = [
  'NAME="VALUE"',
  "NAME    =\t'VALUE'",
  'export NAME=VALUE',
  'NAME=VALUE',
  'NAME: VALUE',
  '  NAME:   "VALUE"  # rotated',
  'NAME = VALUE',
  'const NAME: string = `VALUE`;',
  "NAME: Optional[str] = 'VALUE'",
  'var NAME string = "VALUE"',
  'NAME := "VALUE"',
  "'NAME' => 'VALUE',",
  'config["NAME"] = "VALUE"',
  'sent {"NAME":"VALUE","retries":3}',
  '{"outer":{"NAME":"VALUE"}}',
  '{"name":"NAME","value":"VALUE"}',
  '- name: NAME\n  value: "VALUE"',
  '- name: NAME\n  value: VALUE',
  '- value: "VALUE"\n  name: NAME',
  '{"Value":"VALUE","Name":"NAME"}',
  'variable "NAME" {\n  default = "VALUE"\n}',
  'NAME: |\n  VALUE',
  'NAME =\n    "VALUE"',
  '**NAME:** VALUE',
  '- **NAME**: `VALUE`',
  '<NAME>VALUE</NAME>',
  '<add key="NAME" value="VALUE" />',
  '<key>NAME</key>\n<string>VALUE</string>',
  'NAME：VALUE',
  'NAME＝“VALUE”',
  '\x1b[01;31m\x1b[KNAME\x1b[m\x1b[K=VALUE',
  String.raw`\033[1mNAME\033[0m: \033[32mVALUE\033[0m`,
  'process.env.NAME || "VALUE"',
  "tool --NAME 'VALUE' --verbose",
  'docker run -e NAME=VALUE image',
  "curl -s -u 'admin:VALUE' https://host.example",
  "mysql -h db -u root -p'VALUE' shop",
  'sshpass -p "VALUE" ssh host',
  'docker login registry.example -u ci -p VALUE',
  "echo 'VALUE' | docker login --password-stdin",
  '["redis-cli","-h","cache","-a","VALUE","ping"]',
  "CREATE USER app IDENTIFIED BY 'VALUE';",
  'requests.get(url, auth=("app", "VALUE"))',
  'machine host.example\n  login app\n  password VALUE',
  'postgres://app:VALUE@db.example:5432/shop',
  'app:VALUE@tcp(db:3306)/shop',
  'db.example:5432:shop:app:VALUE',
  '数据库密码：VALUE，请保存',
];

const PLAIN_FORMS = [
  'tool --NAME VALUE',
  'tool --NAME=VALUE',
  '["tool","--NAME","VALUE"]',
  'connect(user=u, NAME="VALUE")',
  'https://host.example/v1?page=2&NAME=VALUE&x=1',
  'Server=db;User Id=sa;NAME=VALUE;Encrypt=true',
  'The password is VALUE.',
  '| Password | VALUE |',
  'ENV API_TOKEN VALUE',
  'os.getenv("DB_PASSWORD", "VALUE")',
  'client.setApiKey("VALUE")',
  'url: ${DB_PASSWORD:-VALUE}',
  'password: "$VALUE"',
  'aws configure set aws_secret_access_key VALUE',
  '> Authorization: Token VALUE',
  'curl -H "X-Api-Key: VALUE"',
  'Set-Cookie: theme=dark; sid=VALUE; Path=/',
  'https://store.example/c/f?sv=2031-02-03&sp=r&sig=VALUE',
  'https://bucket.example/f?X-Amz-Expires=60&X-Amz-Signature=VALUE',
  'https://VALUE@git.example/shop.git',
];

const ALPHABET = [...'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz0123456789'];
const randomText = (length: number) =>
  fc
    .array(fc.noBias(fc.constantFrom(...ALPHABET)), { minLength: length, maxLength: length })
    .map((characters) => characters.join(''));

/** A text with a secret in it. Neither of its `halves` may be left. */
export const plantedSecret = fc
  .noBias(
    fc.record({
      form: fc.constantFrom(...QUOTED_FORMS, ...PLAIN_FORMS),
      words: fc.constantFrom(...NAME_WORDS),
      spell: fc.constantFrom(...SPELLINGS),
      halves: fc.tuple(randomText(10), randomText(10)),
      mark: fc.constantFrom(
        '',
        '',
        '&',
        '!',
        '@',
        '#',
        '$',
        '%2F',
        '*',
        '+',
        '/',
        '=',
        '?',
        '^',
        '~',
        '(',
        '\x1b[0m',
      ),
    }),
  )
  .map(({ form, words, spell, halves, mark }) => {
    const value = halves.join(QUOTED_FORMS.includes(form) ? mark : '');
    return { halves, text: form.replaceAll('NAME', spell(words)).replace('VALUE', () => value) };
  });
