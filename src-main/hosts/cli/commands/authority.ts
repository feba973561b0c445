import type { Command } from 'commander';

export function addAuthorityCommands(program: Command): void {
  void program;
}
