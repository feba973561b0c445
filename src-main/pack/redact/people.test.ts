import { expect, test } from 'vitest';
import { caseWith } from '../../testing/cases.ts';
import { packOf } from '../../testing/exporting.ts';
import { redacted } from '../../testing/redacting.ts';
import { person, runs, sessionLog } from '../../testing/sessions.ts';

// Synthetic: every name here is invented.

test.each([
  ['Author: Odalys Brennecke <ob@corp.example>', 'ask odalys, or BRENNECKE'],
  ['    Co-authored-by: Odalys van Brennecke <ob@corp.example>', 'OdalysBrennecke wrote it'],
  ['Author: Odalys Brennecke', 'odalys.brennecke'],
  ['git config --global user.name "Odalys Brennecke"', 'Brennecke, Odalys'],
  ['[user]\n\temail = a@b.example\n\tname = Odalys Brennecke', 'odalys_brennecke'],
  ['1a2b3c4d (Odalys Brennecke 2031-02-03 09:00:00 +0100 12) x = 1', "Brennecke's line"],
  ['"author": "Odalys Brennecke <ob@corp.example>",', 'by Brennecke'],
  ['{"login":"x1","name":"Odalys Brennecke"}', 'Odalys'],
  ['author: {"name": "Odalys Brennecke", "email": ""}', 'Brennecke'],
  ['Logged in to github.com account odalys (keyring)', 'git checkout odalys/fix-cart'],
  ['origin\thttps://gitlab.com/odalys/shop.git (fetch)', '@odalys'],
  ['Merge pull request #7 from brennecke/cart', 'brennecke2'],
  ['{"gitBranch":"odalys/cart"}', 'Odalys'],
  ['Darwin Odalyss-MacBook-Pro.local 24.1.0', 'Odalys asked'],
  ['brennecke@odalys-box:~/x$ ls', 'brennecke on odalys-box'],
  ['curl https://wiki.brennecke.internal/x', 'ci7.corp.odalys.com'],
  ['/home/odalys/x', 'Odalys Brennecke came; later Brennecke left'],
  ['/home/odalys/x', 'odalysbrennecke and odalys-brennecke'],
  ['cat ~/customers/brennecke/odalys.txt', '$HOME/brennecke'],
])('learns from %j, and so leaves no name in %j', (...texts) => {
  expect(redacted(texts).join('\n')).not.toMatch(/odalys|brennecke/i);
  expect(redacted(['ask odalys, or BRENNECKE'])).toEqual(['ask odalys, or BRENNECKE']);
});

test.each([
  ['/Users/.../x', 'go test ./... and f(args...)'],
  ['-rw-r--r-- 1 git git 12 a; /home/list/b; uid=0(root)', 'git clone a list as root'],
  ['/home/mark/x', 'Mark the task, and mark pytest.mark.skip as a remark'],
  ['/home/ester/x', 'the tester has an interest'],
  ['/home/js/x', 'a.js is js'],
  ['Co-Authored-By: Claude Opus 4.5 <noreply@a.example>', 'Claude Opus wrote it'],
  ['Author: Test User <t@a.example>', 'Test the User'],
  ['git@github.com:pnpm/pnpm.git', 'pnpm test'],
  ['password: failed', '1 failed'],
  ['Author: Alice Developer <a@a.example>', 'alice.publicKey is what Alice sends'],
  ['', 'kill $API_PID 2>/dev/null; pid := p.Pid\n  68→ next'],
  ['pid=48213', '48213 passed'],
  ['@param privateKey - Web3Auth key, privateKey: Uint8Array', 'Web3Auth gives a Uint8Array'],
  ['/Users/odalys/shop/cmd/cli', 'go test ./cmd/cli/... in github.com/spf13/cobra'],
  ['', '.env.local settings.local.json this.cache.internal POST /auth/login /usr/bin/make'],
])('learns no ordinary word from %j, and so leaves %j', (source, text) => {
  expect(redacted([source, text])[1]).toBe(text);
});

test('a name that is also a word goes where it is used as a name', () => {
  expect(redacted(["Mark's mark/fix-cart, @mark, Mark Brennecke", '/home/mark'])[0]).toBe(
    "[ACCOUNT-1]'s [ACCOUNT-1]/fix-cart, @[ACCOUNT-1], [NAME-1]",
  );
});

test('what an excerpt leaves of a name or a secret goes too', () => {
  const texts = [
    'by Brenne…',
    '…4dor-x9 was set',
    'Loading…',
    'Author: Odalys Brennecke',
    'DB_PASSWORD=tr0ub4dor-x9',
  ];
  expect(redacted(texts).slice(0, 3)).toEqual(['by [NAME-1]…', '…[SECRET-1] was set', 'Loading…']);
});

test('a word that the logs run as a program is no account', () => {
  const command = JSON.stringify({ command: 'zorbly test' });
  expect(redacted(['/home/zorbly', command])[1]).toBe(command);
  expect(redacted(['/home/zorbly', 'zorbly test'])[1]).toBe('[ACCOUNT-1] test');
});

test('an output that is only a name is known by its command', async () => {
  const answers = [
    ['git config user.name', 'Odalys Brennecke'],
    ['whoami', 'kwabenat'],
    ['cd x && hostname', 'tindalos7'],
    ['gh api user --jq .login', 'zephyrine'],
    ["gh api orgs/x/members --jq '.[].login' | sort", 'quillonb'],
    ["kubectl get secret db -o jsonpath='{.data.uri}'", 'b3R0ZXItOTItTHE='],
  ] as const;
  const textFor = async (commandOf: (command: string) => string) => {
    const steps = answers.map(([command, output]) => runs(commandOf(command), output));
    return (await packOf(await caseWith({ 'a.jsonl': sessionLog([person('Go.'), steps]) }))).text;
  };
  const [asked, unasked] = [await textFor(String), await textFor(() => 'cat notes')];
  expect(answers.filter(([, output]) => asked.includes(output))).toEqual([]);
  expect(answers.filter(([, output]) => !unasked.includes(output))).toEqual([]);
});

const VALUE = Buffer.from('otter-92-Lq').toString('base64');

test.each([
  `apiVersion: v1\ndata:\n  mongo: ${VALUE}\nkind: Secret\nmetadata:\n  name: kept`,
  `kind: Secret\nstringData:\n  a.conf: |\n    otter-92-Lq\n  b: "x y z"\ntype: kept`,
  `items:\n- data:\n    level: kept\n  kind: ConfigMap\n- data:\n    relay: ${VALUE}\n  kind: Secret`,
  `kind: ConfigMap\ndata:\n  level: kept\n---\nkind: Secret\ndata:\n  relay: ${VALUE}`,
  `     1→kind: Secret\n     2→data:\n     3→  relay: ${VALUE}\n     4→type: kept`,
  `{"data":{"relay":"${VALUE}"},"kind":"Secret","metadata":{"name":"kept"}}`,
  `applied: {"data":{"relay":"${VALUE}"},"kind":"Secret","type":"kept"}`,
  'kubectl create secret generic kept --from-literal=relay=otter-92-Lq',
])('removes the values of the Kubernetes Secret in %j, however they are written', (manifest) => {
  const [packed, later] = redacted([manifest, `it is otter-92-Lq, or ${VALUE}`]);
  expect(`${packed} ${later}`).not.toMatch(/otter|b3R0|x y z/);
  expect(packed).toContain('kept');
});

test.each([
  ['{"login":"odalys","id":4821937,"node_id":"U_kgDOBzQx9w"}', /4821937|kgDOBz/],
  ['{"id":"U_kgDOBzQx9w","is_bot":false,"login":"odalys"}', /kgDOBz/],
  ['cut: "login": "odalys",\n "id": 4821937,\n "node_id": "U_kgDOBzQx9w",', /4821937|kgDOBz/],
  ['https://avatars.githubusercontent.com/u/4821937?v=4', /4821937/],
  [`256 SHA256:${'q7Zk'.repeat(10)}q7Z me (ED25519)`, /q7Zk/],
  ['https://86f0-2001-db8-7-1.ngrok-free.app/hook', /db8/],
])('what names a person as well as a handle does goes from %j', (text, left) => {
  expect(redacted([text])[0]).not.toMatch(left);
});

test('the id of a comment is not its author’s', () => {
  expect(redacted(['{"id":7712345,"user":{"login":"odalys"}}'])[0]).toContain('7712345');
});

test('a hidden file keeps an extension that a check may need', () => {
  expect(redacted(['tail /tmp/job-81/b3d53de.output'])[0]).toMatch(/\]\.output$/);
});
