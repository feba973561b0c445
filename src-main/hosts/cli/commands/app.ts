import { InvalidArgumentError, type Command } from 'commander';
import { wholeNumber, type OutputFlags } from '../support.ts';

interface ServeFlags extends OutputFlags {
  readonly port?: number;
}

function portNumber(text: string): number {
  const port = wholeNumber(text);
  if (port > 65_535) throw new InvalidArgumentError('A port is at most 65535.');
  return port;
}

async function serveUntilStopped(casePath: string | undefined, flags: ServeFlags): Promise<void> {
  const { serve } = await import('../../browser/server.ts');
  const host = await serve({ casePath, port: flags.port });
  process.stdout.write(`${flags.json ? JSON.stringify({ url: host.url }) : host.url}\n`);
  process.stderr.write('Open that address in a browser on this machine. Ctrl+C stops Knowable.\n');
  await new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop).on('SIGHUP', stop));
  await host.close();
}

export function addAppCommands(program: Command): void {
  program
    .command('serve')
    .description('serve the app to a browser on this machine, and print its address')
    .argument('[case]', 'the case to open')
    .option('--port <number>', 'the port on 127.0.0.1 (default: any that is free)', portNumber)
    .action(serveUntilStopped);
}
