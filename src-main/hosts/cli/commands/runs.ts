import type { Command } from 'commander';

export function addRunsCommands(program: Command): void {
  void program;
}
