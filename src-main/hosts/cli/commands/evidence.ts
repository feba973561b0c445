import type { Command } from 'commander';

export function addEvidenceCommands(program: Command): void {
  void program;
}
