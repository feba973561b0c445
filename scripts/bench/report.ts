export interface Figure {
  readonly job: string;
  /** Undefined where a program that it needs is not installed. */
  readonly value: number | undefined;
  readonly unit: 's' | 'ms' | 'MB' | '×';
  readonly atMost?: number;
}

export function printHeader(): void {
  console.log('| Job | Measured | Target | |\n| --- | --- | --- | --- |');
}

/** One row of a Markdown table, printed as soon as it is known. */
export function report({ job, value, unit, atMost }: Figure): void {
  const measured =
    value === undefined
      ? 'not measured'
      : `${value.toFixed(unit === 's' || unit === '×' ? 2 : 0)} ${unit}`;
  const verdict = value !== undefined && atMost !== undefined && value <= atMost ? 'met' : 'MISSED';
  const target =
    atMost === undefined ? ['', ''] : [`≤ ${atMost} ${unit}`, value === undefined ? '' : verdict];
  console.log(`| ${[job, measured, ...target].join(' | ')} |`);
}

export function printTable(head: readonly string[], rows: readonly (readonly unknown[])[]): void {
  for (const row of [head, head.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
}
