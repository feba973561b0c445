import { buildIfStale } from '../../scripts/build.ts';
import { chooseRuntime } from './runtime.ts';

export default function globalSetup(): void {
  buildIfStale();
  const { name, executable } = chooseRuntime();
  console.log(`The tests drive ${name}: ${executable}`);
}
