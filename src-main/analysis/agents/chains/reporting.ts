import { posix } from 'node:path';
import { nameOfCall } from '../runs/calls.ts';
import { briefOf, delegationOf } from '../runs/delegations.ts';
import { handBacksOf, type HandBack } from '../runs/hand-backs.ts';
import { requestsOf } from '../runs/requests.ts';
import { precedes, type Placed, type Run } from '../runs/steps.ts';
import { accessesIn, recordOf } from '../files/accesses.ts';
import { unwrittenAt } from '../files/unwritten.ts';
import { failuresStandingAt, holdsError, type Failure } from '../verifications/standing.ts';
import { nameOfCheck, verificationsOf } from '../verifications/verifications.ts';
import { answersOf, isOfFailure } from '../statements/answers/answers.ts';
import { statementsAt, type Statement } from '../statements/statements.ts';
import type { Verdict } from '../trials/verdict.ts';
import { REPORTING_COLUMNS } from '../../chains/columns.ts';
import { Outline } from './outline.ts';

const OPENING_CHARACTERS = 80;
const DOUBTFUL = ['narrower', 'stale', 'contradicted', 'unsupported'];

/** What the parent said next: its own hand-back, or until there is one its first words. */
function retellingOf({ parent }: Run, since: Placed): Placed | undefined {
  const said = parent?.steps.filter((step) => step.type === 'message' && step.speaker === 'model');
  const handBacks = parent ? handBacksOf(parent).map(({ step }) => step) : [];
  return [...handBacks, ...(said ?? [])].find((step) => precedes(since, step));
}

function summaryOf({ check, reason }: Statement): string {
  return check && check.verdict !== 'unknown' ? `${nameOfCheck(check)} ${check.verdict}` : reason;
}

class ReportingChain {
  readonly outline: Outline;
  readonly #run: Run;
  readonly #told = new Set<Placed>();

  constructor(run: Run, verdict: Verdict | undefined) {
    this.#run = run;
    // A parent retells a sub-agent's report. A person or a verifier answers any other.
    const unused = run.parent ? 'answer' : 'retelling';
    this.outline = new Outline(REPORTING_COLUMNS.filter((column) => column !== unused));
    const handBacks = handBacksOf(run);
    handBacks.forEach((handBack, at) =>
      this.#turn(handBack, handBacks[at - 1]?.step.position ?? -1, at === handBacks.length - 1),
    );
    const last = handBacks.at(-1)?.step;
    if (last && verdict && !run.parent) this.#verdict(last, verdict);
    const brief = handBacks.length === 0 && run.parent ? this.#brief(run.steps.length) : undefined;
    if (brief)
      this.outline.gap(brief, 'no_report', 'report', 'No report of this agent is admitted.');
  }

  #brief(before: number): Placed | undefined {
    const [run, call] = [this.#run, delegationOf(this.#run)];
    const asked = requestsOf(run).findLast(({ step }) => step.position < before);
    const own = briefOf(run);
    const words = (call && own?.text) ?? asked?.words ?? own?.text;
    const brief = call ?? asked?.step ?? own;
    if (brief) this.outline.add(brief, 'brief', words ?? '');
    return brief;
  }

  /** Of a conversation's many turns, the last is drawn, and those in which something went wrong. */
  #turn(handBack: HandBack, since: number, isLast: boolean): void {
    const [run, { step: report, words }] = [this.#run, handBack];
    const failures = failuresStandingAt(run, report).filter(
      ({ result }) => !this.#told.has(result),
    );
    const refusals = unwrittenAt(run, report).filter(
      (each) => !this.#told.has(recordOf(each)) || words.includes(posix.basename(each.path)),
    );
    const statements = statementsAt(run, report);
    const answers = answersOf(run).filter(
      (answer) => isOfFailure(answer) && answer.handBack === handBack,
    );
    const doubts = statements.filter(({ state }) => DOUBTFUL.includes(state));
    if (!isLast && [failures, refusals, answers, doubts].every(({ length }) => length === 0))
      return;
    const brief = this.#brief(report.position);
    const observe = (step: Placed, summary: string): void => {
      this.#told.add(step);
      this.outline.add(step, 'observation', summary);
      if (brief && precedes(brief, step)) this.outline.link(brief, step, 'inferred');
    };

    for (const failure of failures) {
      observe(failure.result, `${nameOfCall(failure.call)} failed: ${failure.line}`);
      if (holdsError(words, failure)) this.outline.link(failure.result, report, 'observed');
      else
        this.outline.gap(
          failure.result,
          'not_passed_on',
          'report',
          `The report does not hold the error "${failure.line}".`,
        );
    }
    for (const refusal of refusals) {
      observe(recordOf(refusal), `The write of ${posix.basename(refusal.path)} was refused`);
      this.outline.link(recordOf(refusal), report, 'inferred');
    }
    for (const statement of statements) {
      const [shown] = statement.basis;
      if (!shown || (statement.about === 'wrote' && statement.state === 'supported')) continue;
      observe(shown, summaryOf(statement));
      if (statement.state !== 'contradicted') this.outline.link(shown, report, 'inferred');
    }
    const verified = verificationsOf(run).filter(
      ({ result }) => result && result.position < report.position,
    );
    const latest = new Map(verified.map((each) => [each.kinds.join(), each]));
    for (const check of latest.values()) {
      const { result, verdict } = check;
      if (result?.outcome !== 'ok' || verdict !== 'passed' || result.position < since) continue;
      observe(result, `${nameOfCheck(check)} passed`);
      this.outline.link(result, report, 'inferred');
    }

    const quotes = new Set((doubts.length > 0 ? doubts : statements).map(({ quote }) => quote));
    this.outline.add(report, 'report', [...quotes].join(' ') || words || 'Submitted its work');
    for (const { step, quote } of answers) {
      this.outline.add(step, 'answer', quote);
      this.outline.link(report, step, 'inferred');
    }
    if (this.outline.links.into(report).length === 0) this.outline.link(brief, report, 'inferred');
    const hasWritten = accessesIn(run).some(
      ({ change, status, call }) => change && status === 'done' && precedes(call, report),
    );
    if (hasWritten && verified.length === 0)
      this.outline.gap(
        report,
        'unverified',
        'observation',
        'It wrote files, and no test, build, type check or lint of its own is recorded.',
      );
    if (run.parent) this.#retelling(handBack, failures);
  }

  #verdict(report: Placed, { end, outcome, graded, line }: Verdict): void {
    if (!end || !outcome) return;
    const ruling = graded === false ? 'The verifier ran no test.' : `The verifier ${outcome} it.`;
    this.outline.add(end, 'answer', `${ruling} ${line}`);
    this.outline.link(report, end, 'inferred');
  }

  #retelling({ step: report, words }: HandBack, failures: readonly Failure[]): void {
    const received = delegationOf(this.#run)?.result;
    const isReceived =
      words !== '' && received?.text.includes(words.trim().slice(0, OPENING_CHARACTERS));
    const retelling = retellingOf(this.#run, isReceived && received ? received : report);
    if (!retelling)
      return this.outline.gap(
        report,
        'not_retold',
        'retelling',
        'Nothing that the parent said afterwards is admitted.',
      );
    this.outline.add(retelling, 'retelling', retelling.text);
    this.outline.link(report, retelling, isReceived ? 'observed' : 'inferred');
    const dropped = failures.find(
      (each) => holdsError(words, each) && !holdsError(retelling.text, each),
    );
    if (dropped)
      this.outline.gap(
        report,
        'not_passed_on',
        'retelling',
        `The report holds the error "${dropped.line}", and the parent's words do not.`,
      );
  }
}

/** What was asked → what the agent observed → what it said → the answer, or its parent's retelling. */
export function reportingChainOf(run: Run, verdict: Verdict | undefined): Outline {
  return new ReportingChain(run, verdict).outline;
}
