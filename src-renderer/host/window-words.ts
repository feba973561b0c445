const SETTINGS: Readonly<Record<string, string>> = {
  zone: 'Zone',
  encoding: 'Encoding',
  'date-order': 'Date order',
  delimiter: 'Delimiter',
  'header-line': 'Header line',
};

/** In order: whole phrases first, then any option that is left. */
const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/ \(--(?:force|owner|state)\)| or pass --all-owners|, or with --zone/g, ''],
  [/, or page with --limit and --offset/, ''],
  [/with --save-profile or /, ''],
  [/such as --zone (\S+) or --zone /, 'such as $1 or '],
  [/State --date-order dmy for day-first, .*/, 'Choose Day first or Month first under Date order.'],
  [/State --date-order dmy or mdy/, 'Choose a Date order'],
  [/again with --encoding utf-8/, 'again with UTF-8 as its Encoding'],
  [/with --format document/, 'with Document as its Format'],
  [/state --header-line 0/, 'set Header line to 0'],
  [/state --header-line/, 'set Header line'],
  [/state --map .available_at=.*/, 'choose available_at above that column.'],
  [/Write --map FIELD=COLUMN, where FIELD is/, 'Choose'],
  [/leave out --map/, 'reset the mapping'],
  [/with --map(?:, as in --map \w+=\w+| \w+=\w+)?/, 'with the lists above the columns'],
  [/ with --flags or --needed/, ' in a file of their own'],
];
const SETTING = new RegExp(` --(${Object.keys(SETTINGS).join('|')})\\b`, 'g');

/** The engine names the command line's options. In the window they are controls. */
export function inWindowWords(text: string): string {
  return PHRASES.reduce((said, [phrase, words]) => said.replace(phrase, words), text).replace(
    SETTING,
    (_, name: string) => ` the ${SETTINGS[name]} setting`,
  );
}
