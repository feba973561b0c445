import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Input } from '../../../api/table.ts';
import type { Contract } from '../../../../model/contract.ts';
import { AUTOMATIC_CLASSES, type AutomaticClass } from '../../../../model/redaction-classes.ts';
import { Refusal } from '../../../../model/refusal.ts';
import { Redaction } from '../../../../pack/redact/settings.ts';
import { tuneForLongWork } from '../heap.ts';
import { exportedLines, previewLines, skippedLines, warningLines } from '../pack-wording.ts';
import { scopeLines } from '../scope-wording.ts';
import {
  call,
  collect,
  columns,
  contractOf,
  print,
  printable,
  withContractFlags,
  type OutputFlags,
} from '../support.ts';
import { counted } from '../wording.ts';

const ROOMY_MEGABYTES = 900;

interface ExportFlags extends Contract, OutputFlags {
  readonly redact?: string[];
  readonly pattern?: string[];
  readonly exempt?: string[];
  readonly dropColumn?: string[];
  readonly dropBodies?: boolean;
  readonly keepProjectPaths?: boolean;
  readonly hideProjectPaths?: boolean;
  readonly project?: string[];
  readonly cited?: boolean;
  readonly writeUp: boolean;
  readonly minutes: boolean;
  readonly withoutMinutes?: string[];
  readonly keep?: AutomaticClass[];
  readonly claim?: string[];
  readonly keepClaim?: string[];
  readonly includeInternal?: boolean;
  readonly include?: string[];
  readonly profile?: string;
  readonly saveProfile?: string;
  readonly title?: string;
  readonly sign?: string;
  readonly force?: boolean;
  readonly preview?: boolean;
}

const EXIT_BY_SIGNAL = { SIGHUP: 129, SIGINT: 130, SIGQUIT: 131, SIGTERM: 143 };

function collectClass(name: string, earlier: readonly AutomaticClass[] = []): AutomaticClass[] {
  const known = AUTOMATIC_CLASSES.find((each) => each === name);
  if (known) return [...earlier, known];
  throw new InvalidArgumentError(`Choose from ${AUTOMATIC_CLASSES.join(', ')}.`);
}

function collectText(text: string, earlier?: readonly string[]): string[] {
  if (text.trim() === '') throw new InvalidArgumentError('Give some text.');
  return collect(text, earlier);
}

/** The flags add to the profile. */
async function redactionOf(casePath: string, flags: ExportFlags): Promise<Redaction> {
  const { profile: name } = flags;
  const base =
    name === undefined
      ? Redaction.parse({})
      : (await call('redactionProfile.get', { name }, casePath)).redaction;
  const both = <T>(saved: T[], added: T[] = []): T[] => [...new Set([...saved, ...added])];
  return {
    terms: both(base.terms, flags.redact),
    patterns: both(base.patterns, flags.pattern),
    exempt: both(base.exempt, flags.exempt),
    dropColumns: both(base.dropColumns, flags.dropColumn),
    dropBodies: base.dropBodies || flags.dropBodies === true,
    keepProjectPaths:
      !flags.hideProjectPaths &&
      (base.keepProjectPaths || flags.keepProjectPaths === true || !!flags.project),
    projectFolders: both(base.projectFolders, flags.project),
    keepClasses: both(base.keepClasses, flags.keep),
  };
}

function warn(lines: readonly string[]): void {
  if (lines.length > 0) process.stderr.write(`${printable(lines.join('\n'))}\n`);
}

async function exportPack(
  casePath: string,
  out: string | undefined,
  flags: ExportFlags,
): Promise<void> {
  tuneForLongWork(ROOMY_MEGABYTES);
  const scope: Input<'pack.scope'> = {
    contract: contractOf(flags),
    claims: flags.claim,
    keepClaims: flags.keepClaim,
    includeInternal: flags.includeInternal ?? flags.include,
    cited: flags.cited,
    writeUp: flags.writeUp,
    leaveOutMinutes: flags.minutes ? flags.withoutMinutes : true,
  };
  const redaction = await redactionOf(casePath, flags);
  const request = { ...scope, redaction, title: flags.title };
  if (flags.preview) {
    const preview = await call('pack.preview', request, casePath);
    warn(warningLines(preview));
    print(flags, preview, () => previewLines(preview));
  } else if (out === undefined) {
    throw new Refusal('no_destination', {
      message: 'The pack needs a name.',
      remedy: 'Run: knowable export CASE OUT.zip. To write nothing, add --preview.',
    });
  } else {
    warn(scopeLines(await call('pack.scope', scope, casePath)));
    // Leaving by way of `exit` lets the export remove its unfinished file.
    for (const [signal, status] of Object.entries(EXIT_BY_SIGNAL))
      process.once(signal, () => process.exit(status));
    const target = { path: resolve(out), sign: flags.sign, overwrite: flags.force };
    const exported = await call('pack.export', { ...request, ...target }, casePath);
    warn([...warningLines(exported), ...skippedLines(exported)]);
    print(flags, exported, () => exportedLines(exported));
  }
  if (flags.saveProfile !== undefined)
    await call('redactionProfile.save', { name: flags.saveProfile, redaction }, casePath);
}

function addExportCommand(program: Command): void {
  withContractFlags(program.command('export <case> [out.zip]'))
    .description('write a sanitized pack that anyone can verify, read or import')
    .option('--redact <term>', 'also remove this text, in any letter case; repeats', collectText)
    .option('--pattern <regex>', 'also remove what this matches; repeats', collectText)
    .option('--exempt <value>', 'keep this value, which is a false hit; repeats', collectText)
    .option(
      '--keep <class>',
      `do not remove ${AUTOMATIC_CLASSES.join(', ')}; repeats`,
      collectClass,
    )
    .addOption(
      new Option(
        '--hide-project-paths',
        'remove each absolute path whole, also inside the project',
      ).conflicts(['keepProjectPaths', 'project']),
    )
    .option(
      '--keep-project-paths',
      "of a path in an agent's working folder, remove only that folder (the default)",
    )
    .option('--project <folder>', 'keep the paths inside this folder too; repeats', collectText)
    .option('--drop-column <name>', "remove all of this column's values; repeats", collectText)
    .option('--drop-bodies', 'remove the bodies of tasks, reports and other Markdown records')
    .option('--cited', 'pack only the write-up, the claims and the records that they rest on')
    .option('--claim <id>', 'pack only this claim and its evidence; repeats', collect)
    .option(
      '--keep-claim <id>',
      'pack this claim though some of its links must be cut; repeats',
      collect,
    )
    .option('--include <path>', 'pack this source though it is marked internal; repeats', collect)
    .option('--include-internal', 'pack every source that is marked internal')
    .option('--profile <name>', 'start from these saved redaction settings')
    .option('--save-profile <name>', 'save the redaction settings in the case under this name')
    .option('--title <text>', "the report's title")
    .option('--no-write-up', "leave out the case's write-up")
    .option('--no-minutes', 'leave out the minutes of every meeting')
    .option('--without-minutes <meeting>', "leave out this meeting's minutes; repeats", collect)
    .option('--sign <key.pem>', 'sign with this Ed25519 private key')
    .option('--force', 'replace a file of that name')
    .option('--preview', 'show what would be removed and what is left, and write no pack')
    .action(exportPack);
}

export function addPackCommands(program: Command): void {
  addExportCommand(program);
  program
    .command('keygen <key.pem>')
    .description('make an Ed25519 key for signing packs, and its public half beside it')
    .action(async (path: string, flags: OutputFlags) => {
      const key = await call('signingKey.generate', { path });
      print(flags, key, () =>
        columns([
          ['Keep to yourself', key.private_key],
          ['Give to recipients', key.public_key],
          ['Fingerprint', key.fingerprint],
        ]),
      );
    });
  const pack = program.command('pack').description('look up the packs made from a case');
  pack
    .command('list <case>')
    .description('list the packs made from a case, and its redaction profiles')
    .action(async (casePath: string, flags: OutputFlags) => {
      const packs = await call('pack.list', {}, casePath);
      const profiles = await call('redactionProfile.list', {}, casePath);
      const rows = packs.map(({ sha256, at, records, path }) => [
        sha256.slice(0, 16),
        at,
        counted(records, 'record'),
        path,
      ]);
      print(flags, { packs, profiles }, () => [
        ...(rows.length > 0 ? columns(rows) : ['No pack has been made from this case.']),
        ...profiles.map(({ name }) => `Profile: ${name}`),
      ]);
    });
  pack
    .command('key <case> <sha256>')
    .description("show what each of a pack's markers stands for")
    .action(async (casePath: string, sha256: string, flags: OutputFlags) => {
      const key = await call('pack.key', { sha256 }, casePath);
      print(flags, { key }, () =>
        key.length > 0
          ? key.map(({ marker, value }) => `${marker}  ${value}`)
          : ['It has no markers.'],
      );
    });
}
