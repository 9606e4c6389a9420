/** The layout of `RDAT`: tables of records, which refer by number to each other and to pools of strings, lists and bytes. */
import { byteStringOf, PartWriter } from '../shader/bytes.js';
import { Section } from '../shader/subobjects.js';

/** The validator compares the part byte for byte, so the sections are in its order, which is not that of their numbers. */
// prettier-ignore
const SECTION_ORDER = [
  'Strings', 'Resources', 'Functions', 'Lists', 'Bytes', 'Subobjects', 'NodeIds', 'NodeAttributes', 'PortAttributes',
  'Ports', 'Nodes', 'Elements', 'vertex', 'pixel', 'hull', 'domain', 'geometry', 'compute', 'mesh', 'amplification',
] as const satisfies readonly (keyof typeof Section)[];

type SectionName = (typeof SECTION_ORDER)[number];

/** The name of a section that holds records. */
export type TableName = Exclude<SectionName, 'Strings' | 'Lists' | 'Bytes'>;

interface Pool {
  readonly data: PartWriter;
  readonly offsets: Map<string, number>;
  /** Of a table: the bytes in each record. */
  stride?: number;
}

/** Collects the sections. Each method adds an item, unless an equal one is there, and returns what refers to it. */
export class RuntimeTables {
  private readonly pools = new Map<SectionName, Pool>();

  /** Before validator 1.7, equal records were repeated. */
  constructor(private readonly sharesRecords: boolean) {
    this.string('');
  }

  string(text: string): number {
    return this.add('Strings', text, (data) => data.text(`${text}\0`));
  }

  list(numbers: readonly number[]): number {
    return this.add('Lists', numbers.join(), (data) => data.words([numbers.length]).words(numbers)) / 4;
  }

  /** The offset and the size. */
  bytes(bytes: Uint8Array): [number, number] {
    return [this.add('Bytes', byteStringOf(bytes), (data) => data.bytes(bytes)), bytes.length];
  }

  /** All records of a table have the same number of words. */
  record(table: TableName, words: readonly number[]): number {
    const pool = this.pool(table);
    if (!this.sharesRecords) pool.offsets.clear();
    pool.stride = 4 * words.length;
    return this.add(table, words.join(), (data) => data.words(words)) / pool.stride;
  }

  finish(): Uint8Array {
    const sections = SECTION_ORDER.flatMap((name) => {
      const pool = this.pools.get(name);
      if (pool === undefined || pool.data.length === 0) return [];
      const header = pool.stride === undefined ? [] : [pool.data.length / pool.stride, pool.stride];
      const contents = new PartWriter().words(header).bytes(pool.data.finish()).align().finish();
      return [new PartWriter().words([Section[name], contents.length]).bytes(contents).finish()];
    });
    let end = 8 + 4 * sections.length;
    const offsets = sections.map((section) => (end += section.length) - section.length);
    const part = new PartWriter().words([0x10, sections.length, ...offsets]);
    for (const section of sections) part.bytes(section);
    return part.finish();
  }

  private pool(name: SectionName): Pool {
    if (!this.pools.has(name)) this.pools.set(name, { data: new PartWriter(), offsets: new Map() });
    return this.pools.get(name)!;
  }

  private add(name: SectionName, key: string, write: (data: PartWriter) => void): number {
    const { data, offsets } = this.pool(name);
    if (!offsets.has(key)) {
      offsets.set(key, data.length);
      write(data);
    }
    return offsets.get(key)!;
  }
}
