import { readFileSync } from 'node:fs';
import { publicData } from '../src-main/testing/public-data.ts';
import { testReaderTable } from './reader-table.ts';

testReaderTable(() => readFileSync(publicData('published/timeline.json'), 'utf8'));
