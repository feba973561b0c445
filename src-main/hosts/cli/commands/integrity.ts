import type { Command } from 'commander';

export function addIntegrityCommands(program: Command): void {
  void program;
}
