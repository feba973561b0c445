import type { Span } from '../../model/record.ts';
import { matchesOf, type Hit } from './hit.ts';
import { isAsOrdinaryAs } from './ordinary.ts';
import { homeOf, SYSTEM_ROOT } from './path-rules.ts';
import { layersOf } from './unescape.ts';

const ABSOLUTE = /^(?:\/|[A-Za-z]:\/)/;
/** These hold far more than a project, as a home folder does. */
const SYSTEM_FOLDER =
  /^(?:[a-z]:)?(?:\/(?:home|users|root|(?:private\/)?tmp|var|etc|usr|opt|mnt|srv|volumes|data))?$/i;
const PERSONAL_FOLDER = /^(?:\/(?:Desktop|Documents|Downloads))?$/;
/** Where containers keep the work, though their logs may not say so. */
const CUSTOMARY_PROJECT = /^\/(?:app|workspace|testbed|repo|code|src|tests|logs|solution)(?:\/|$)/;
const SCRATCH = /^(?:\/private)?\/(?:tmp|var\/folders|var\/tmp)\//;
/** What stands for a root: a drive, or the home folder by another name. */
const ROOT = /^(?:[A-Za-z]:|~|\$\{?HOME\}?|%USERPROFILE%)?[\\/]*/;
const SEGMENT = /(?:\\ |[^\\/])+/g;
const EXTENSION =
  /(?<=[^.])(?:\.(?:tar|test|spec|d))?\.(?:[a-z][a-z\d]{0,4}|output|svelte|gradle|prisma|sqlite)$/;

/** Names that are the same on every machine. */
const STANDARD = new Set(
  `tmp private var folders usr local opt etc root srv mnt media run proc dev log cache lib share data
  Volumes Library Applications Desktop Documents Downloads AppData Local Roaming Temp Windows go pkg
  hosts passwd resolv.conf .cache .config .local .ssh .git .gitconfig .bashrc .zshrc .profile .npm .env
  .cargo .venv .claude .codex .gemini .copilot .cursor .agents projects plans sessions skills tasks
  memory memories plugins settings.json`.split(/\s+/),
);
/** From here on a path names a program or a published package. */
const PUBLIC =
  /^\/(?:usr\/(?:local\/)?)?(?:s?bin|lib\w*|include|share|go)\/|^\/(?:opt\/homebrew|System|sys|dev)\/|(?<=\/)(?:node_modules|(?:site|dist)-packages|pkg\/mod)\/|(?<=\/)(?:\.?s?bin|Scripts)\/[^/]+$/;

/** It keeps the length, so offsets hold for the original. */
const withSlashes = (path: string): string => path.replace(/\\(?! )/g, '/');

/**
 * Which parts of a path are removed. Separators and extensions stay, and each name has its own
 * marker, so two paths are one file in the pack exactly if they were before.
 */
export class Paths {
  readonly #projects = new Set<string>();
  /** Each project that lies in a home folder, as it is written after `~`. */
  readonly #atHome = new Set<string>();
  readonly #spoken: ReadonlySet<string>;

  /**
   * `spoken` are the names that the pack gives anyway, without their folder. To hide them inside a
   * path would only part a file from what is said of it.
   */
  constructor(folders: readonly string[], spoken: ReadonlySet<string>) {
    for (const folder of folders) this.#addProject(folder);
    this.#spoken = spoken;
  }

  /** The folders in which the agents worked, apart from those inside another. */
  get projects(): string[] {
    return [...this.#projects].filter((each) => this.#projectOf(each)?.end === each.length).sort();
  }

  #addProject(written: string): void {
    const folder = withSlashes(written.trim()).replace(/\/+$/, '');
    if (this.#projects.has(folder) || !ABSOLUTE.test(folder) || SYSTEM_FOLDER.test(folder)) return;
    const home = homeOf(folder)?.folder;
    if (home && PERSONAL_FOLDER.test(folder.slice(home.length))) return;
    this.#projects.add(folder);
    if (home) this.#atHome.add(folder.slice(home.length));
  }

  /** `written` is the hit's own text, which may have escapes. */
  privatePartsOf(hit: Hit, written: string): Hit[] {
    const layer = layersOf(written).find(({ text }) => text.length === hit.value.length);
    if (!layer) return [hit];
    return this.#privateSpans(hit.value).map(({ start, end }) => ({
      kind: 'path',
      value: layer.text.slice(start, end),
      start: hit.start + layer.writtenAt(start),
      end: hit.start + layer.writtenAt(end),
    }));
  }

  #privateSpans(written: string): Span[] {
    const path = withSlashes(written);
    if (!path.includes('/')) return [{ start: 0, end: path.length }];
    const project = this.#projectOf(path);
    if (project) {
      const folder = path.slice(0, project.end);
      const tellsNothing = folder.lastIndexOf('/') === 0 && isAsOrdinaryAs('common', folder);
      const beside = path.startsWith('/../', project.end) ? this.#namesIn(path, project.end) : [];
      return tellsNothing ? beside : [project, ...beside];
    }
    if (CUSTOMARY_PROJECT.test(path) || isRoute(path)) return [];
    const home = homeOf(path)?.folder.length;
    if (home === undefined) return this.#namesIn(path, ROOT.exec(path)?.[0].length ?? 0);
    return [{ start: 0, end: home }, ...this.#namesIn(path, home)];
  }

  #namesIn(path: string, from: number): Span[] {
    const to = PUBLIC.exec(path)?.index ?? path.length;
    return matchesOf(SEGMENT, path.slice(from, to)).flatMap(({ 0: name, index }) => {
      if (STANDARD.has(name) || this.#spoken.has(name) || !/[\p{L}\p{N}]/u.test(name)) return [];
      const start = from + index;
      return { start, end: start + (EXTENSION.exec(name)?.index ?? name.length) };
    });
  }

  /** The part of a path that is the outermost project folder which it lies in. */
  #projectOf(path: string): Span | undefined {
    const home = /^(?:~|\$\{?HOME\}?|%USERPROFILE%)(?=\/)/.exec(path)?.[0].length;
    const folders = home === undefined ? this.#projects : this.#atHome;
    for (let end = 0; end < path.length;) {
      end = `${path}/`.indexOf('/', end + 1);
      if (!folders.has(path.slice(home, end))) continue;
      return { start: home === undefined ? (SCRATCH.exec(path)?.[0].length ?? 0) : home + 1, end };
    }
    return undefined;
  }
}

/** Such as `/auth/login`, or the start of `/ipfs/${id}`: everyday words, under no folder that a system has. */
function isRoute(path: string): boolean {
  if (!/^\/[/a-z_$-]+$/.test(path) || SYSTEM_ROOT.test(path)) return false;
  return path.endsWith('/$') || isAsOrdinaryAs('uncommon', path);
}
