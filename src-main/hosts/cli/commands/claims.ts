import type { Command } from 'commander';

export function addClaimsCommands(program: Command): void {
  void program;
}
