import { sha256Of } from '../model/bytes.ts';

// Builders of synthetic agent logs.

/** A moment on an invented morning. */
export function at(second: number) {
  return new Date(Date.UTC(2031, 1, 3, 9, 0, second)).toISOString();
}

export function claudeLine(second: number, type: string, content: unknown, more: object = {}) {
  const line = { type, sessionId: 'run-1', uuid: `u${second}`, timestamp: at(second) };
  return { ...line, message: { role: type, content }, ...more };
}

export function toolUse(id: string, name: string, input: object) {
  return { type: 'tool_use', id, name, input };
}

export function toolResult(id: string, content: string, isError = false) {
  return { type: 'tool_result', tool_use_id: id, content, is_error: isError };
}

/** A main agent that writes a file, has a sub-agent fail on its own, and is then denied a command. */
export function claudeRun() {
  const side = (parentUuid: string | null) => ({ isSidechain: true, parentUuid });
  return [
    claudeLine(1, 'user', 'Tidy the ferry timetable.'),
    claudeLine(2, 'assistant', [
      { type: 'text', text: 'I will write a draft first.' },
      toolUse('write', 'Write', { file_path: 'timetable.md', content: 'Ferries' }),
    ]),
    claudeLine(3, 'user', [toolResult('write', 'File created.')]),
    claudeLine(4, 'assistant', [toolUse('task', 'Task', { prompt: 'Check the tides.' })]),
    claudeLine(5, 'user', 'Check the tides.', side(null)),
    claudeLine(6, 'assistant', [toolUse('tides', 'Bash', { command: 'tides -v' })], side('u5')),
    claudeLine(7, 'user', [toolResult('tides', 'tides: Permission denied', true)], side('u6')),
    claudeLine(8, 'user', [toolResult('task', 'The tides look fine.')]),
    claudeLine(9, 'assistant', [toolUse('read', 'Read', { file_path: 'timetable.md' })]),
    claudeLine(10, 'user', [toolResult('read', 'Ferries')]),
    claudeLine(11, 'assistant', [toolUse('push', 'Bash', { command: 'git push' })]),
    claudeLine(12, 'user', [
      toolResult('push', "The user doesn't want to proceed with this tool use.", true),
    ]),
  ];
}

/** The lines of a decision log, one booking of three seats for each count of free seats. */
export function decisionLines(seatsFree: readonly number[]) {
  let previous = 'null';
  return seatsFree.map((free, position) => {
    const body =
      `{"action_type":"book_seats","data":{"snapshot":{"state":{"deck":"upper","seats_free":${free}}}},` +
      `"decided_at":${1930000000 + position}.5,"harness":{"arguments":{"seats":3},"cost":12.0},` +
      `"model":{"model_id":"booker"},"prev_digest":${previous}}`;
    previous = `"${sha256Of(body)}"`;
    return `${body.slice(0, -1)},"record_id":${previous}}`;
  });
}

/** Five steps: 1 rests on 0, 3 on 1 and 2, and 4 on 3. `edge` writes each dependency. */
export function fiveSteps(edge: (to: number, grade: string) => unknown = (to) => to) {
  return [
    { idx: 0, agent: 'lookout', kind: 'tool_call' },
    { idx: 1, agent: 'pilot', kind: 'decision', deps: [edge(0, 'observed')] },
    { idx: 2, agent: 'lookout', kind: 'tool_call' },
    { idx: 3, agent: 'pilot', kind: 'decision', deps: [edge(1, 'observed'), edge(2, 'declared')] },
    { idx: 4, agent: 'purser', kind: 'tool_call', deps: [edge(3, 'inferred')] },
  ];
}

export function gradedEdge(to: number, grade: string) {
  return { src_idx: to, grade };
}
