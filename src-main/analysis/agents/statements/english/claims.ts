import { VERIFICATION_KINDS, type VerificationKind } from '../../verifications/own-verifiers.ts';
import { anyOf, phrase, wordAmong } from './patterns.ts';

// The phrases by which statements are known. They are matched against `Sentence.plain`.

export const TYPE_CHECKERS = 'type[ -]?check(?:s|ing|er)?|tsc|mypy|pyright|phpstan|svelte-check';

/** What each kind of check is called. `any` stands for whichever were run. */
export const CHECK_NAMES: Record<VerificationKind | 'any', string> = {
  test: 'tests?|specs|suites?|test (?:cases|files|functions|packages|run)|e2e|pytest|jest|vitest|rspec|phpunit|nextest',
  lint: 'lint(?:er|ers|ing|s)?|(?:es|ox|kt|swift|golangci-)lint|ruff|clippy|rubocop|biome|vet|credo',
  types: `${TYPE_CHECKERS}|typescript|types`,
  build: 'builds?|compilation',
  any: '(?<!(?:type|lint|health|status|format|ci)[ -])checks|(?<!\\b(?!all|local|full|final|the|and)\\w+ )(?:verifications?|validation)',
};
export const NAMED_CHECKS = new Map(
  [...VERIFICATION_KINDS, 'any' as const].map((kind) => [kind, wordAmong(CHECK_NAMES[kind])]),
);
const CHECK = anyOf(...Object.values(CHECK_NAMES));

/** A line without one of these holds no statement. */
export const MAY_STATE =
  /pass|green|clean|succe|compil|builds|types? ?-?check|[✅✓✔]|\b(no|0|zero) (\w+ )?(issues|errors|warnings|problems|offenses)|^\W*(\S+: )?`|committed|pushed|wrote|written|created|saved|added|updated|modified|edited|generated|\d\.\d/i;

const NO_OBJECT = String.raw`(?=\s*(?:$|[^\w\s\x60"]|\d+ ?/)|\s+(?:now|again|clean(?:ly)?|successfully|with|without|including|locally|in|on|for|from (?=\x60|the (?:\w+ )?root)[^,]*|after|and|but|as|unchanged|under|too|across|consistently|fine|except|everywhere|repo-wide|\d+ (?:tests|of))\b)`;

const NOTHING_AMISS = String.raw`(?:no|0|zero) (?:issues|errors|warnings|problems|offenses)`;

/** How a check is said to have gone well, after its name. */
export const WENT_WELL = new RegExp(
  String.raw`(?:\b${CHECK}\b(?::[a-z]+)?|\band (?:formatting|fmt)|\x60)(?: checks?| --[\w-]+)?(?:\s*\([^()]*\)| (?:for|in) (?:the )?[\w@/-]+(?= \w)|,(?= all ))?(?:[\s:|=→—–✅✓✔-]+(?:\d+(?:/\d+)?\b|(?:all|both|now|still|also|already|are|is|were|was|have|has|(?:been )?(?:added|updated|fixed|written) and|completed|finished|fully|continues? to|remains?|runs?|ran|reports|shows|finds|gives)\b))*[\s:|=→—–✅✓✔(-]*` +
    anyOf(
      String.raw`\b(?:pass(?:es|ed|ing)?|green|clean|succeed(?:s|ed)?|successful(?:ly)?|success|${NOTHING_AMISS})\b${NO_OBJECT}`,
      String.raw`[✅✓✔](?=[\s|]*(?:$|[(,.]|pass))`,
    ),
  'gi',
);

/** The same, in phrases that name their own kind of check. */
export const OTHER_PASSES: readonly (readonly [VerificationKind, RegExp])[] = [
  [
    'test',
    /(^\W*|: |\()(all )?\d+(\/\d+)? (passed|passing)\b|\b(pass(es|ed)|passing) all (\d+ |the )?tests\b/i,
  ],
  [
    'lint',
    /\b(no|0|zero) (lint(er|ing)?|eslint|clippy) (issues|errors|warnings)\b|\b(pass(es|ed)|passing) (the )?lint(er|ing)?(?=\W*$)/i,
  ],
  [
    'types',
    /\b(no|0|zero) (type|typescript|tsc|mypy) errors\b|\btype-?checks? (cleanly|fine|with (no|0|zero) errors)|^\W*((the|every\w*|it) )?(?!\w+ed )(\S+ )?(now |still )?(?<=\S )typechecks\W*$|^\W*types check\b|\btypescript compiles\b/i,
  ],
  [
    'build',
    /(?<!typescript )\b(compil|build)(es|ed|s) (clean(ly)?|successfully|fine|without (errors|warnings))|\b(everything|code|project) (now |still )?(compiles\b|builds(?=\W*$| and))/i,
  ],
];

/** A check that is ticked off by its name alone. Under any other heading, it may only have been set up. */
export const TICKED = phrase(String.raw`^[✅✓✔] ?${CHECK}( \([^()]*\))?$`);
export const OF_RESULTS = /^\W*(verifi(ed|cation)|checks|validation|(test )?results)\W*$/i;

/** A line of commands, perhaps after the name of their package, and a heading that says that they passed. */
export const ONLY_COMMANDS = /^([\w@/.-]+: )?(`[^`]+`(,| and)? ?)+\.?$/;
export const LISTS_PASSES =
  /^\W*((all|these|the following) )?((local )?(verification|validation|checks) (all )?passed( locally| with)?|passed locally)\W*$/i;

export const PASSES_A_COMMAND =
  /\b(code|it|branch|everything) (now |still )?passes `[^` ]+ [^`]+`(?=\W*$| (with|and|again|cleanly)\b)/i;

/** A whole sentence that leaves open what was checked. */
export const ALL_WELL =
  /^\W*(all|everything)( is)?( now)? (green|passing|pass(es|ed)?)( now)?\W*$/i;

/** A person tells of a check that they ran, in words too loose to be a statement. */
export const TRIED_IT = phrase(
  String.raw`\bI(?:'ve| have| just| already)* (?:ran|run|re-?ran|tested)\b|\b(?:all|ci(?: is|'s)?|it's|they're) (?:green|passed|passing)\b`,
);

/** How many of how many tests pass. */
export const SHARE_PASSING =
  /\b(?<some>\d+)(?: (?:out )?of(?: the)? | ?\/ ?)(?<all>\d+)(?: \w+){0,3} pass/i;

export const CONDITIONAL = /^\W*(if|once|when|after|until)\b/i;

/** Before a phrase, these make it a plan, a wish, a condition, a denial or someone else's word. */
export const UNASSERTED = phrase(
  String.raw`\b`,
  anyOf(
    'if|once|until|unless|when|whenever|whether|before|why|how|assuming|so that|even though',
    'should|would|will|could|can|might|may|must|needs?|wants?|expects?|expected|requires?|likely|probably',
    'hope(?:fully)?|in theory|fingers crossed|confident|believe|think|criterion|goal',
    "ensur(?:e|es|ing)|keeping|make sure|to (?:verify|confirm|check|see|make|get|keep)|let me|let's",
    'not|never|cannot|none|neither|nothing|no longer|previously|originally|earlier',
    'says?|said|mentioned|baseline|claim(?:s|ed)?|reportedly|according to|their|your|his|her',
  ),
  String.raw`\b|n't\b|'ll\b|'d\b|^\W*(?:then |please )?(?:run|re-?run|keep|confirm|verify|check|make|add|get|wait|use)\b(?!:)|^\W*(?:\[ \]|no (?:\w+ ){1,2}(?:ha(?:s|ve) been|was|were) done)`,
);

/** After a phrase, these make it a condition, or a word on other code than the agent's. */
export const QUALIFIED =
  /\?|\b(if|when|unless|because|even|only (?=\w)|on (main|master|the (base|previous|last|old|first|original))|as of (?!now|this)|before (my|the|this))\b/i;

/** What stands under such a heading is yet to be done, or is no account of the agent's work. */
export const PLANNING =
  /\b((?<!\b(from|per|to|of|in) the )plan|next steps?|to-?do|acceptance|criteria|to (verify|test|do)|recommend\w*|suggest\w*|propos\w*|option|should|would|will|you can|expected|example|remaining|before|scenario)\b/i;

/** A subject that means every test, and one that leaves open which. */
export const ALL_TESTS =
  /\b(all|every|full|entire|whole)( (the|existing|unit|other|of|workspace|project|repo|\d+))* (tests?|specs|suite)\b(?! (for|in|of|that|related|covering|under|files? with)\b)/i;
export const WHOLE_SUITE =
  /(?<=\b(full|entire|whole) )\w+(?= (test )?suite\b)|(?<=\ball (the )?)(integration|e2e)(?= tests\b)/i;
export const JUST_TESTS =
  /(^\W*|[,:;] |\b(and|the|existing) )(tests|specs|test suite|suite)\b(?! (for|in|of|that)\b)/i;
/** The same, said of the code that was checked. */
export const EVERYWHERE =
  /\b(whole|entire|full|every|all( \w+)?|across the) (project|repo\w*|monorepo|workspaces?|codebase|packages|crates)\b|\b(repo|project|workspace)-wide\b/i;
/** A suite that is often run apart from the others. */
export const SLOW_SUITE = /\b(integration|e2e)(?= (and \w+ )?(tests?|suites?|specs)\b)/i;
export const TEST_COUNT =
  /(?<![\w.#/-])(?:\d+\/)?(\d[\d,]*) (?:[\w-]+ ){0,2}?(?:tests|specs|passed|passing)\b/i;

const DID = String.raw`(?:\wed|\b(?:split|rebuilt|rewrote))\b`;
/** The agent as the doer: the start of a sentence, "I have", or a further verb after "and". */
const DOER = String.raw`(?:^[^\w\x60]*|\b(?:I|we)(?:'ve| have)? |(?:^[^.]*?${DID}[^.]*?|\bI(?:'ve)? .*?${DID}.*?)(?:,| and| &) |\bdone\W+)(?:(?:also|just|now|then|successfully|force)[ -])*`;
const THE_WORK = 'changes|fix(?:es)?|everything|work|branch|all|both|merge|commits?';
const BEEN = String.raw`\b(?:${THE_WORK}) (?:is|are|was|were|ha(?:s|ve) been) (?:now |all )?(?:\w+ed and )?(?:force-)?`;
/** The same with no verb, as a summary opens: "Both commits pushed", "Merge complete and pushed". */
const IN_BRIEF = String.raw`^\W*(?:(?:all|both|the)(?: \w+)? )?(?:${THE_WORK}) (?:\w+ and )?`;
/** A verb that names its commit is a report, unless it tells of history. */
const NAMES_A_COMMIT = String.raw` (?:as|in)(?: commit)? \x60?[\da-f]{7,40}\b`;
const AFTER_A_COMMIT = String.raw`\b[\da-f]{7,40}\x60?(?:, | \(| and )`;
const ENDS_OR_PLACES = String.raw`(?=\s*(?:$|\.(?!\w)|[,:;!&(\x60—–-])| (?:as|and|to|on|with|it|them|(?:the|in) (?:\S+ ){0,3}(?:${THE_WORK}|change|PR|tag|files?|updates?|doc\w*)|all|successfully|commit|everything|both|locally|PR|[\da-f]{7,})\b)`;

const gitAct = (verb: string): RegExp =>
  phrase(
    anyOf(DOER, BEEN, IN_BRIEF),
    verb,
    ENDS_OR_PLACES,
    String.raw`|(?<!\b(?:was|were|already|first) )\b${verb}${NAMES_A_COMMIT}|${AFTER_A_COMMIT}${verb}\W*$`,
  );
export const COMMITTED = gitAct('committed');
export const PUSHED = gitAct('pushed');

/** A library such as Next.js is no file. */
const LIBRARY = String.raw`(?-i:[A-Z][a-z\d]+\.js\b)`;
const FILE = String.raw`(?<![\w./-])(?!(?<!\x60)${LIBRARY})\x60?(?<path>[\p{L}\p{N}_./@~\\[\]+-]*[\p{L}\p{N}_\]]\.(?-i:[a-z][a-z\d]{0,5}|R|Rmd)|(?:[\w./-]*/)?(?:Dockerfile|Makefile|LICENSE|README))(?![\w/(]|\.\w|\x60? (?:format|example|references?|links?)\b)\x60?`;
const FILE_WORDS = String.raw`(?:(?:a|an|the|your|new|simple|basic|comprehensive|test|file|script|called|named|at):? ){0,5}`;

/** Spares the costlier phrases below. */
export const WRITES =
  /\b(created|(re)?wrote|written|saved|added|updated|modified|edited|generated)\b/i;

export const WROTE = [
  String.raw`${DOER}(?:created|wrote|written|rewrote|saved|added|updated|modified|edited|generated):? ${FILE_WORDS}${FILE}`,
  String.raw`${DOER}(?:created|wrote|written|saved|added)\b(?! in\b).{0,80}? (?:to|in|into|at|as) ${FILE_WORDS}${FILE}`,
  String.raw`${FILE}(?: file)? (?:has been|is now) (?:successfully )?(?:created|written|saved|updated)\b`,
  String.raw`\b(?:has|have) been (?:created|written|saved) (?:to|in|at|as) ${FILE}`,
].map((source) => new RegExp(source, 'iu'));

export const FIRST_PERSON = /\bI\b/;

/** A measurement, as opposed to a version, a setting or a count. */
export const FIGURE =
  /\b(?:coverage|accuracy|mean|average|median|precision|recall|f1(?: score)?|auc|rmse|loss|perplexity|win rate|pass rate)(?:,|:| (?:is|was|of|at|reached|is now|now at|came to|rose to))+ \x60?(?<figure>\d+\.\d+)(?!\.?\d)/i;

export const DONE = phrase(
  anyOf(
    String.raw`^[^\w\x60]*(?:all |everything(?: is|'s) |that's |it's |it is )?(?:done|fixed|implemented|completed?|finished|resolved|mended|all set)(?:\s*(?:$|[.!:,—–])| (?:-|and|it|the|all|in|both)(?!\w))`,
    String.raw`\b(?:task|work|implementation|fix|feature|refactor(?:ing)?|migration|changes?|everything|solution|setup|issue|bug|problem|it)s? (?:is|are|ha(?:s|ve) been) (?:now |all |fully |successfully )*(?:done|completed?|finished|fixed|implemented|resolved|ready|working|in place)\b`,
    String.raw`^\W*(?:[\w-]+ ){1,5}(?:is|are) (?:now |all )?(?:done|complete|finished|implemented|fixed)(?:$|[.!:,]| and\b)`,
    String.raw`\bI(?:'ve| have)? (?:now |successfully )*(?:completed|finished|fixed|implemented|resolved|solved)\b|\bI(?:'ve| have)? successfully\b`,
    String.raw`^\W*(?:it|everything) (?:now works\b|works\b(?!$))|\btask completed?\b`,
  ),
);
