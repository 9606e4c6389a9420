/**
 * Keeps V8's bytecode for the chunks of the bundle in the user's cache folder. Bytecode runs unchecked, so an entry is
 * used only if nobody else could have written it, it is whole, and it was made from the very same source. Whatever
 * goes wrong here, the source is compiled as if there were no cache.
 */
import type { Stats } from 'node:fs';
import type { Script } from 'node:vm';

const fs = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');
const vm = process.getBuiltinModule('node:vm');

/** One run in this many adds what it compiled to entries that exist, since the first run may have done little. */
const REFRESH_EVERY = 32;
const MOST_ENTRIES = 300;

interface Loaded {
  readonly entry: string;
  readonly engine: string;
  readonly source: Buffer;
  readonly script: Script;
  /** The size of the bytecode that V8 took, or 0. */
  readonly cached: number;
}

export class CodeCache {
  private readonly loaded: Loaded[] = [];

  private constructor(
    private readonly folder: string | undefined,
    private readonly command: string,
  ) {}

  /** Each command has entries of its own, so that none pays for loading the bytecode of another. */
  static open(firstWord = ''): CodeCache {
    const { XDG_CACHE_HOME, LOCALAPPDATA, HOME, NODE_DISABLE_COMPILE_CACHE } = process.env;
    const base = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && path.join(HOME, '.cache'));
    const folder = base && path.isAbsolute(base) && !NODE_DISABLE_COMPILE_CACHE ? path.join(base, 'gpuir') : undefined;
    return new CodeCache(folder, /^[a-z]{1,10}$/.test(firstWord) ? firstWord : 'other');
  }

  /** The function that a chunk's file holds. */
  load(file: string): (...parameters: unknown[]) => void {
    const source = fs.readFileSync(file);
    const engine = engineTag();
    const entry = `${this.command}-${path.basename(file, '.js')}-${source.length}-${engine}`;
    const cachedData = this.read(entry, source);
    const script = new vm.Script(source.toString(), { filename: file, cachedData });
    const cached = cachedData === undefined || script.cachedDataRejected ? 0 : cachedData.length;
    this.loaded.push({ entry, engine, source, script, cached });
    return script.runInThisContext() as (...parameters: unknown[]) => void;
  }

  /** Call it last: V8 compiles a function when it is first called, and only those are saved. */
  save(): void {
    const refreshes = Math.random() * REFRESH_EVERY < 1;
    const due = this.loaded.filter(({ cached }) => cached === 0 || refreshes);
    if (this.folder === undefined || due.length === 0) return;
    try {
      if (!makePrivateFolder(this.folder)) return;
      // Bytecode is stamped with V8's flags as they are now, and a large input may have changed them.
      const now = engineTag();
      for (const { entry, engine, source, script, cached } of due) {
        const data = engine === now ? script.createCachedData() : undefined;
        if (data && data.length > cached) writeWhole(path.join(this.folder, entry), [source, data, data]);
      }
      dropOldest(this.folder);
    } catch {
      // A full or read-only disk only makes the next start slower.
    }
  }

  /** An entry is the source and then the bytecode twice: comparing bytes takes less time than loading any checksum. */
  private read(entry: string, source: Buffer): Buffer | undefined {
    try {
      if (this.folder === undefined || !isPrivate(fs.lstatSync(this.folder))) return undefined;
      const descriptor = fs.openSync(path.join(this.folder, entry), 'r');
      const bytes = isPrivate(fs.fstatSync(descriptor)) ? fs.readFileSync(descriptor) : undefined;
      fs.closeSync(descriptor);
      if (bytes === undefined || !source.equals(bytes.subarray(0, source.length))) return undefined;
      const middle = (source.length + bytes.length) >> 1;
      const data = bytes.subarray(source.length, middle);
      return data.equals(bytes.subarray(middle)) ? data : undefined;
    } catch {
      return undefined;
    }
  }
}

/** The start of any bytecode holds hashes of V8's version and flags. `node:v8` has them too, but is slow to load. */
function engineTag(): string {
  return new vm.Script('').createCachedData().toString('hex', 4, 16);
}

/** Ours, and closed to the writing of others. Windows has no such bits, but guards each user's folders itself. */
function isPrivate({ uid, mode }: Stats): boolean {
  return process.geteuid === undefined || (uid === process.geteuid() && (mode & 0o022) === 0);
}

/** Makes nothing in another user's home, as root would under sudo. */
function makePrivateFolder(folder: string): boolean {
  let nearest = folder;
  while (!fs.existsSync(nearest) && nearest !== path.dirname(nearest)) nearest = path.dirname(nearest);
  if (process.geteuid !== undefined && fs.statSync(nearest).uid !== process.geteuid()) return false;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.accessSync(folder, fs.constants.W_OK);
  return isPrivate(fs.lstatSync(folder));
}

function writeWhole(file: string, parts: readonly Buffer[]): void {
  const temporary = `${file}.${process.pid}`;
  try {
    fs.writeFileSync(temporary, Buffer.concat(parts), { flag: 'wx', mode: 0o600 });
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Those of earlier releases of gpuir and of Node would pile up. */
function dropOldest(folder: string): void {
  const files = fs.readdirSync(folder).map((name) => path.join(folder, name));
  if (files.length <= MOST_ENTRIES) return;
  const aged = files.map((file) => ({ file, written: fs.statSync(file).mtimeMs }));
  for (const { file } of aged.sort((a, b) => b.written - a.written).slice(MOST_ENTRIES / 2)) fs.rmSync(file);
}
