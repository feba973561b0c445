import type { Command } from 'commander';

export function addPackCommands(program: Command): void {
  void program;
}
