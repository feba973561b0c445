import { at } from './agent-runs.ts';

export type Step = [type: string, content: unknown, more?: object];

/** Synthetic Claude Code lines, one a second from 1. Each has the one before it as its parent. */
export function chained(steps: readonly Step[], sessionId = 'run-1') {
  let parentUuid: string | null = null;
  return steps.map(([type, content, more], position) => {
    const second = position + 1;
    const message = content === undefined ? undefined : { role: type, content };
    const uuid = `u${second}`;
    const line = { type, sessionId, uuid, parentUuid, timestamp: at(second), message, ...more };
    if (line.uuid) parentUuid = line.uuid;
    return line;
  });
}
