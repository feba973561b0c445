import type { Command } from 'commander';

export function addAppCommands(program: Command): void {
  void program;
}
