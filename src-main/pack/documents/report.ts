import { MINUTES_FOLDER } from '../../ingest/formats/packs/layout.ts';
import { spellingOf, type Target } from '../../model/claim.ts';
import { contractInWords } from '../../model/contract.ts';
import { html, standalonePage, type Html, type HtmlPart } from '../../model/html.ts';
import type { SentClaim } from '../dossier/claims.ts';
import { FINDINGS_SHOWN, type Card } from '../dossier/placing.ts';
import { formatCount, inWords, limitsOf, WHY_WITHHELD, type PackContents } from './contents.ts';
import { chainPicture, timelinePicture } from './report-pictures.ts';
import { REPORT_STYLE } from './report-style.ts';

type Cards = ReadonlyMap<string, Card>;

// prettier-ignore
const tag = (code: string): Html => html`<span class="tag ${code}">${inWords(code.toLowerCase())}</span>`;
// prettier-ignore
const aside = (text: HtmlPart): Html => html`<p class="muted">${text}</p>`;
// prettier-ignore
const list = (items: readonly HtmlPart[]): Html => html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
// prettier-ignore
const code = (text: string | null): Html => html`<code>${text}</code>`;
const moment = (at: string): string => at.replace(/T(\d\d:\d\d:\d\d)[.\d]*Z$/, ' $1 UTC');

// prettier-ignore
function table(columns: readonly string[], rows: readonly (readonly HtmlPart[])[], ids: readonly string[] = []): HtmlPart {
  const head = columns.map((column) => html`<th scope="col">${column}</th>`);
  const body = rows.map((row, at) => html`<tr${ids[at] && html` id="${ids[at]}"`}>${row.map((cell) => html`<td>${cell}</td>`)}</tr>\n`);
  return rows.length > 0 && html`<table><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table>\n`;
}

// prettier-ignore
function recordLinks(refs: readonly string[], cards: Cards): HtmlPart {
  return refs.map((ref, at) => {
    const card = cards.get(ref);
    return [at > 0 && ', ', card ? html`<a href="#${ref}">${card.id || card.kind || ref}</a>` : code(ref)];
  });
}

// prettier-ignore
function targetCells(target: Target, cards: Cards): HtmlPart[] {
  switch (target.type) {
    case 'record':
      return [recordLinks([target.ref], cards), cards.get(target.ref)?.gist];
    case 'quote':
      return [recordLinks([target.ref], cards), html`<q>${target.text}</q>`];
    case 'answer':
      return [target.question || 'A question', `The answer: ${inWords(target.answer)}`];
    case 'finding':
      return [`Finding: ${inWords(target.code)}`, recordLinks(target.refs, cards)];
    case 'claim':
      return [html`<a href="#claim-${target.id}">${target.id}</a>`, 'Another claim'];
    case 'url':
      return [target.url, 'An outside address'];
    default:
      return [spellingOf(target), target.type === 'source' ? 'The whole file' : 'A broken reference'];
  }
}

// prettier-ignore
function claimPart(claim: SentClaim, cards: Cards): Html {
  const links = claim.links.map(({ relation, target }) => [relation, ...targetCells(target, cards)]);
  const decisions = claim.received.map(({ ruling, by, at, reason, stale }) =>
    html`<p>${tag(ruling)} ${by}, ${moment(at)}${stale && ' (stale)'}: ${reason}</p>`);
  return html`<article id="claim-${claim.id}"><h3><span class="muted">${claim.id}</span> ${claim.text}</h3>
<p>Evidence ${tag(claim.evidence_state)} · Sender's review ${tag(claim.review_state)} <span class="muted">· ${contractInWords(claim.contract)} · ${inWords(claim.basis)}</span></p>
${aside(claim.limit ? `Limit: ${claim.limit}` : 'No limit is stated.')}
${table(['Relation', 'Evidence', 'What it says'], links)}${decisions}</article>\n`;
}

// prettier-ignore
function claimsPart({ claims, minutes }: PackContents, cards: Cards): HtmlPart {
  const files = minutes.map(({ title }, at) => html`<a href="${MINUTES_FOLDER.replace('data/', '')}${at + 1}.html">${title}</a>`);
  return [
    aside(claims.length > 0 ? 'The evidence state is computed. The review state comes from reviewers alone.' : 'The pack has no claims.'),
    claims.map((claim) => claimPart(claim, cards)),
    files.length > 0 && [html`<h3>Minutes</h3>`, list(files)],
  ];
}

// prettier-ignore
function findingsPart({ audit: { findings, checks }, answers }: PackContents, cards: Cards): HtmlPart {
  const found = findings.slice(0, FINDINGS_SHOWN).map((each) =>
    [code(each.code), [each.message, aside(each.limit), each.notes?.map((note) => aside(`Note: ${note}`))], recordLinks(each.refs, cards)]);
  const answered = answers.map(({ question, owner, answer, count, time, refs }) =>
    [question, owner, tag(answer), count, code(time), recordLinks(refs, cards)]);
  return [
    aside(findings.length > 0 ? 'A finding is what a check observed. It decides nothing.' : 'No check observed anything. That says nothing of the checks that were skipped.'),
    table(['Check', 'Finding', 'Records'], found),
    findings.length > found.length && aside(`The first ${found.length} of ${formatCount(findings.length)}; findings.json has all.`),
    answered.length > 0 && [html`<h3>Answers</h3>`, aside('“Not observed” does not mean “never”.')],
    table(['Question', 'Owner', 'Answer', 'Count', 'Knowable since', 'Basis'], answered),
    html`<h3>Checks</h3>`,
    table(['Check', 'Status', 'Why'], checks.map((check) => [code(check.code), tag(check.status), check.reason])),
  ];
}

// prettier-ignore
function chainsPart({ chains: { total, window, drawn } }: PackContents, cards: Cards): HtmlPart {
  if (total === 0 && !window) return aside('No record in the pack is of a kind that makes a chain.');
  return [
    aside('A heavy line is observed, a plain one declared, a dashed one inferred and a dotted one asserted. ▲ marks a finding. A gap is no violation.'),
    window && aside(`The pack is large, so chains are drawn from its first ${formatCount(window)} records, and without gaps.`),
    total > drawn.length && aside(`${drawn.length} of ${formatCount(total)} chains, those with findings first. Import the pack to see all.`),
    drawn.map((chain) => html`<article><h3>${chain.subject}</h3>${chainPicture(chain, cards)}${[
      chain.size > chain.nodes.length && aside(`The first of its ${formatCount(chain.size)} records are drawn.`),
      chain.gaps.length > 0 && html`<details><summary class="muted">Gaps: ${chain.gaps.length}</summary>${list(chain.gaps)}</details>`,
    ]}</article>\n`),
  ];
}

// prettier-ignore
function recordTable(shown: readonly Card[]): HtmlPart {
  const rows = shown.map(({ time, id, kind, owner, actor, gist, standing, file }) => [
    time?.split('/').map((end) => [code(end), ' ']) ?? 'undated',
    [html`<a href="${file.replace('data/', '')}">${id || 'no id'}</a>`, aside(owner)],
    [kind, aside(actor)],
    gist,
    tag(standing),
  ]);
  return table(['Readable from', 'Record and owner', 'Kind and actor', 'What it says', 'Standing'], rows, shown.map(({ ref }) => ref));
}

// prettier-ignore
function timelinePart({ timeline, records, work }: PackContents, cards: Cards): HtmlPart {
  const listed = new Set(timeline.refs);
  const others = [...cards.values()].filter(({ ref }) => !listed.has(ref));
  return [
    timeline.lanes.length > 0 && timelinePicture(timeline),
    records > listed.size && aside(`The first ${listed.size} of ${formatCount(records)} records; the evidence folder has all.`),
    recordTable(timeline.refs.flatMap((ref) => cards.get(ref) ?? [])),
    others.length > 0 && [html`<h3>Later records that this report names</h3>`, recordTable(others)],
    work.notes.length > 0 && html`<h3>The sender's notes</h3>`,
    table(['On', 'Note'], work.notes.map(({ refs, text }) => [[recordLinks(refs.slice(0, 1), cards), refs.length > 1 && ` and ${refs.length - 1} more`], text])),
  ];
}

// prettier-ignore
function sanitizationPart(pack: PackContents): HtmlPart {
  const removed = Object.entries(pack.redactions).map(([kind, count]) => `${kind} ${formatCount(count)}`);
  return [
    html`<p>Removed: ${removed.join(' · ') || 'nothing'}. A bracketed marker stands for each removal, and the same marker is the same value throughout.</p>`,
    table(['Withheld source', 'Why'], pack.withheld.map(({ capture, path, why }) => [`${capture}/${path}`, WHY_WITHHELD[why]])),
    list(limitsOf(pack)),
  ];
}

/** One page that loads nothing and runs nothing. */
// prettier-ignore
export function reportOf(pack: PackContents): string {
  const cards: Cards = new Map(pack.cards.map((card) => [card.ref, card]));
  const sections = Object.entries({
    Claims: claimsPart(pack, cards),
    Findings: findingsPart(pack, cards),
    Chains: chainsPart(pack, cards),
    Timeline: timelinePart(pack, cards),
    Limits: sanitizationPart(pack),
  });
  const facts = Object.entries({
    Contract: contractInWords(pack.contract),
    Holds: `${pack.isOfChosenClaims ? 'Chosen claims and their evidence. ' : ''}Records: ${formatCount(pack.records)} · Sources: ${formatCount(pack.derivatives.length)} · Claims: ${pack.claims.length} · Findings: ${formatCount(pack.audit.findings.length)}`,
    Packed: moment(pack.at),
    'Journal head': code(pack.head.digest),
    Signer: pack.fingerprint === null ? 'Not signed' : code(pack.fingerprint),
    'To verify': html`Follow <a href="README.md">README.md</a>. This page cannot vouch for itself.`,
  });
  return standalonePage(pack.title, REPORT_STYLE, html`<h1>${pack.title}</h1>
<dl>${facts.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
<nav>${sections.map(([title]) => html`<a href="#${title}">${title}</a>`)}</nav>
${sections.map(([title, body]) => html`<section><h2 id="${title}">${title}</h2>\n${body}</section>\n`)}`);
}
