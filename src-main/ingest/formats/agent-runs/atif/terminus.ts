/** Terminus types into a terminal, and is answered with the screen once for each of its turns. */
import type { JsonNode } from '../../../text/json-node.ts';

/** It writes this beside its last commands. */
const LAST_WORD = 'mark_task_complete';
const ASKS_AGAIN = 'Are you sure you want to mark the task as complete?';
const SCREEN = /^(New Terminal Output|Current Terminal Screen|Current terminal state):/m;
/** Short enough that no terminal has wrapped it. */
const ECHOED_CHARACTERS = 40;

export const isTerminus = (agent: string): boolean => /^terminus/i.test(agent);
export const isCommand = (call: JsonNode): boolean => call.get('function_name').text !== LAST_WORD;
export const isScreen = (text: string): boolean => SCREEN.test(text);

/** Where the answer to a call begins: at the prompt that echoes it. Negative if it scrolled away. */
function startOf(call: JsonNode, screen: string, from: number): number {
  if (!isCommand(call)) return screen.indexOf(ASKS_AGAIN, from);
  const [typed = ''] = call.get('arguments').get('keystrokes').text.trim().split('\n');
  const echoes = ['#', '$', '>'].map((prompt) =>
    screen.indexOf(`${prompt} ${typed.slice(0, ECHOED_CHARACTERS)}`, from),
  );
  const found = typed ? echoes.filter((at) => at >= 0) : [];
  return found.length > 0 ? screen.lastIndexOf('\n', Math.min(...found)) + 1 : -1;
}

/** Deals one screen out to the calls of its turn, so that each has what it printed. */
export function sharesOf(
  screen: string,
  calls: readonly JsonNode[],
): { call: JsonNode; output: string }[] {
  const starts: { call: JsonNode; start: number }[] = [];
  let from = 0;
  calls.forEach((call, position) => {
    const start = startOf(call, screen, from);
    if (start < 0) return;
    // What stands above the first echo is the end of what the command before it printed.
    const earlier = starts.length === 0 ? calls[position - 1] : undefined;
    if (earlier) starts.push({ call: earlier, start: 0 });
    starts.push({ call, start: starts.length === 0 ? 0 : start });
    from = screen.indexOf('\n', start) + 1 || screen.length;
  });
  return starts.map(({ call, start }, at) => ({
    call,
    output: screen.slice(start, starts[at + 1]?.start),
  }));
}
